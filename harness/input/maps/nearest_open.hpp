#pragma once

#include <cstdint>
#include <optional>

#include "algorithms/domain/types.hpp"

namespace starbench::input {

/// For a message about a blocked end: the shortest offset in cells, up to 100 each way, that `is_open` takes.
template <class IsOpen>
std::optional<Point> nearest_open_offset(IsOpen is_open) {
  constexpr std::int32_t reach = 100;
  const auto squared = [](Point offset) { return offset.x * offset.x + offset.y * offset.y; };
  std::optional<Point> nearest;
  for (std::int32_t y = -reach; y <= reach; ++y) {
    for (std::int32_t x = -reach; x <= reach; ++x) {
      const Point offset{x, y};
      if ((!nearest || squared(offset) < squared(*nearest)) && is_open(offset)) nearest = offset;
    }
  }
  return nearest;
}

}  // namespace starbench::input
