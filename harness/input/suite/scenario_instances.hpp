#pragma once

#include "harness/input/suite/instance_list.hpp"

namespace starbench::input {

/// Adds an instance for each map that a `.scen` file names, or the one of a dynamic scenario. `fields` are
/// those of its entry in the suite.
void read_scenario(const std::filesystem::path& file, const Fields& fields, const GridOptions& options,
                   const std::shared_ptr<InputFiles>& files, InstanceList& instances);

}  // namespace starbench::input
