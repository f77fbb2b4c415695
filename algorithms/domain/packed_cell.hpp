#pragma once

#include "algorithms/domain/grid.hpp"

namespace starbench {

/// A cell as y << 16 | x. These order as node indexes do, and a step is the addition of a packed offset.
using PackedCell = std::uint32_t;
static_assert(Grid::max_side < 1 << 15);

constexpr PackedCell pack(Point point) { return static_cast<PackedCell>(point.y * 0x10000 + point.x); }

constexpr Point unpack(PackedCell cell) {
  return {static_cast<std::int32_t>(cell & 0xffff), static_cast<std::int32_t>(cell >> 16)};
}

}  // namespace starbench
