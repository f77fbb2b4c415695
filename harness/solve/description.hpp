#pragma once

#include <string>

#include "harness/solve/solved_query.hpp"

namespace starbench {

/// What `describe` needs recorded on this instance.
Recording recording_to_describe(const Instance& instance);

/// The searches as a terminal shows them: drawn on a grid, listed on a graph, then a table and any failures.
std::string describe(const SolvedQuery& solved, Canvas canvas);

}  // namespace starbench
