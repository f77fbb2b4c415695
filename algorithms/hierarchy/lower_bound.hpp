#pragma once

#include <span>

#include "algorithms/hierarchy/open_ground.hpp"

namespace starbench::hierarchy {

/// No path between two nodes of a grid's graph costs less than this.
struct LowerBound {
  OpenGround ground;
  /// By node.
  std::span<const Place> places;

  Cost operator()(NodeId from, NodeId to) const {
    return ground.distance(ground.places().unpack(places[from]), ground.places().unpack(places[to]));
  }
};

}  // namespace starbench::hierarchy
