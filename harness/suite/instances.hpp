#pragma once

#include <memory>
#include <vector>

#include "harness/suite/grid_options.hpp"
#include "harness/suite/input_files.hpp"
#include "harness/suite/planning.hpp"

namespace starbench {

/// Reads a suite's `instances`, and resolves each of `variants` on each. It holds one map at a time.
std::vector<Instance> read_instances(const Yaml& entries, const GridOptions& options,
                                     const std::vector<PlannedVariant>& variants, QueriesNeeded needed,
                                     const std::shared_ptr<InputFiles>& files, const Registry& registry);

}  // namespace starbench
