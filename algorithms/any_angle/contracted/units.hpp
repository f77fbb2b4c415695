#pragma once

#include <algorithm>

#include "algorithms/any_angle/visibility/corner.hpp"
#include "algorithms/hierarchy/graph/half_turn.hpp"

// Lengths and bearings as the hierarchy holds them.
namespace starbench::any_angle {

/// No path is 2^30 half cells long.
inline constexpr double costs_per_half_cell = 0x1p29;

/// Rounds down, by less than a billionth of a cell.
constexpr Cost to_cost(double length) { return static_cast<Cost>(length * costs_per_half_cell); }
constexpr double to_length(Cost cost) { return static_cast<double>(cost) / costs_per_half_cell; }

/// Costs are rounded, so a path that just misses being taut may tie with a shortest one. Contraction may then
/// take it as the witness, and drop the true path. So every angle is made a little tighter, which lets such a
/// path count as taut and get shortcuts of its own.
constexpr hierarchy::HalfTurn to_half_turn(Bearing bearing) {
  static_assert(right_angle == hierarchy::HalfTurn::widest);
  constexpr Angle hair = 2;
  return {static_cast<std::uint16_t>(is_lower(bearing.fan) ? 2 : 1),
          static_cast<std::uint16_t>(std::max(bearing.angle - hair, 0))};
}
constexpr Bearing to_bearing(NodeId corner, hierarchy::HalfTurn turn) {
  return {2 * corner + (turn.sides == 2 ? 1 : 0), turn.angle};
}

}  // namespace starbench::any_angle
