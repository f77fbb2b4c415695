#pragma once

#include <span>

#include "harness/spaces/cells/cell_space.hpp"

namespace starbench::spaces {

/// Finds the first fault of a path that has the right ends, under the any-angle rule `moves`. It gives no
/// cost.
core::PathCheck check_segments(const CellSpace& space, Moves moves, std::span<const Position> path,
                               std::uint64_t longest);

/// For a fault that the checker of square grids has found. If the path left the cells there, adds what
/// becomes of it as an any-angle path: the wall that it crosses, or else the setting that allows it.
core::PathCheck with_any_angle_finding(core::PathCheck check, const CellSpace& space,
                                       std::span<const Position> path, std::uint64_t longest);

}  // namespace starbench::spaces
