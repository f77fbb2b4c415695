#pragma once

#include <vector>

#include "harness/core/space/scene.hpp"
#include "harness/core/space/space.hpp"

namespace starbench::spaces {

/// What a terminal shows on a tile. Where tiles share a symbol, the later mark wins.
enum class TileMark : std::uint8_t {
  ground,
  closed,
  open,
  wall,
  path,
  bend,
  fault,
  path_on_wall,
  goal,
  start
};

struct MarkedTile {
  Point tile;
  TileMark mark;
};
using MarkedPath = std::vector<MarkedTile>;

/// The tiles of the map that show a query's ends and a path, which `check` is the check of.
MarkedPath mark_path(const core::Tiling& tiling, Query query, const core::Path& path,
                     const core::PathCheck& check);

}  // namespace starbench::spaces
