#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/core/space/history.hpp"
#include "harness/input/formats/scenario.hpp"

namespace starbench::input {

/// A scenario of the Grid-based Path Planning Competition's dynamic track: patches are laid over an open map,
/// between the queries.
struct DynamicScenario {
  GridSize size;
  /// Its `laid` goes by row.
  core::History history;
  /// It has no maps. A negative length says that there is no path.
  Scenario queries;
};

/// Whether the text begins with `version 2`.
bool is_dynamic_scenario(std::string_view text, const std::string& file);

/// Gives the text and the full name of the patch file that a scenario names at some line.
using PatchFile = std::function<std::pair<std::string, std::string>(std::string_view named, const Location&)>;

/// Throws InputError, naming the file and the line.
DynamicScenario parse_dynamic_scenario(std::string_view text, const std::string& file,
                                       const PatchFile& patches);

}  // namespace starbench::input
