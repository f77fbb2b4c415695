#include "algorithms/any_angle/plane/integral.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace starbench::any_angle {
namespace {

/// Walks a segment along one axis. Time runs from 0 to |dx| |dy|, so it crosses each cell's edge at a whole
/// time, and crossings on the two axes compare exactly.
struct Axis {
  Axis(std::int32_t from, std::int32_t to, std::int64_t duration)
      : cell((from - (to < from ? 1 : 0)) >> 1),
        step(to < from ? -1 : 1),
        on_edge(from == to && from % 2 == 0) {
    if (from == to) return;
    per_cell = 2 * duration / std::abs(to - from);
    next_crossing = from % 2 == 0 ? per_cell : per_cell / 2;
  }
  void advance_to(std::int64_t time) {
    const bool crosses = next_crossing == time;
    cell += crosses ? step : 0;
    next_crossing += crosses ? per_cell : 0;
  }

  std::int32_t cell;
  std::int32_t step;
  /// The segment runs between `cell` and the one before it.
  bool on_edge;
  std::int64_t per_cell = 0;
  std::int64_t next_crossing = std::numeric_limits<std::int64_t>::max();
};

}  // namespace

double integral(const Grid& grid, Spot from, Spot to) {
  const std::int64_t duration =
      std::int64_t{std::max(std::abs(to.x - from.x), 1)} * std::max(std::abs(to.y - from.y), 1);
  Axis x(from.x, to.x, duration);
  Axis y(from.y, to.y, duration);
  const auto weight_if_open = [&](Point cell) {
    return grid.open(cell) ? grid.weight(grid.node(cell)) : grid.heaviest();
  };
  double sum = 0;
  for (std::int64_t time = 0; time < duration;) {
    const Point cell{x.cell, y.cell};
    const Cost weight =
        x.on_edge || y.on_edge
            ? std::min(weight_if_open(cell),
                       weight_if_open({cell.x - (x.on_edge ? 1 : 0), cell.y - (y.on_edge ? 1 : 0)}))
            : grid.weight(grid.node(cell));
    const std::int64_t next = std::min({x.next_crossing, y.next_crossing, duration});
    sum += static_cast<double>(weight) * static_cast<double>(next - time);
    time = next;
    x.advance_to(time);
    y.advance_to(time);
  }
  return sum / static_cast<double>(duration) * distance(from, to);
}

}  // namespace starbench::any_angle
