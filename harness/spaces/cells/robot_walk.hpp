#pragma once

#include <functional>
#include <memory>
#include <span>

#include "harness/core/space/space.hpp"

namespace starbench::spaces {

/// What a robot believes before it has seen anything. `truth` must be changeable.
std::shared_ptr<const core::Space> without_walls(const core::Space& truth);

/// Moves a robot from start to goal, which must reach each other. It knows the terrain but not the walls, and
/// sees those within `sensor` rows and columns. It always takes an optimal step on the map that it believes
/// in: of several, the one that leads highest up, and then furthest left.
///
/// `ask` is called at the start, and wherever else before the goal it sees new walls, with its cell and those
/// walls. `belief` is `without_walls(truth)`.
void walk(const core::Space& truth, const core::Space& belief, Query ends, std::int32_t sensor,
          const std::function<void(Point at, std::span<const CellChange> walls)>& ask);

}  // namespace starbench::spaces
