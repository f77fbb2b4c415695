#pragma once

#include <vector>

#include "harness/core/space/space.hpp"

namespace starbench::core {

/// A query whose best route has a close rival, which leaves the start by another step.
struct NearTie {
  Query query;
  /// How much more the rival costs, in the units that the user wrote. It is above 0.
  double excess = 0;
  /// That, as a share of what the best route costs until the two meet again.
  double gap = 0;
};

/// The `count` starts, or fewer, with the narrowest gaps on the way to `goal`, the narrowest first. It takes
/// one search of the whole map.
std::vector<NearTie> near_ties(const Space& space, Point goal, std::size_t count);

}  // namespace starbench::core
