#include "harness/spaces/any_angle/segments.hpp"

#include <fmt/format.h>

#include "harness/spaces/any_angle/walker.hpp"

namespace starbench::spaces {
namespace {

bool keeps_to_cells(Position from, Position to) {
  const double across = std::abs(to.x - from.x);
  const double down = std::abs(to.y - from.y);
  return core::point_at(to) && (across == 0 || down == 0 || across == down);
}

/// From one row's end to the start of one below, or back: a slip in indexing, and no choice of angle.
bool joins_opposite_edges(const Grid& grid, Position from, Position to) {
  if (from.y > to.y) std::swap(from, to);
  return from.x == grid.width() - 1 && to.x == 0 && to.y - from.y <= 2;
}

}  // namespace

core::PathCheck check_segments(const CellSpace& space, Moves moves, std::span<const Position> path,
                               std::uint64_t longest) {
  const auto text = [&](std::size_t index) { return space.geometry()->place_text(path[index]); };
  Walker walker(space.grid(), core::nearest_point(path.front()), on_plane(path.front(), moves));
  std::uint64_t segments = 0;
  double travelled = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i] == path[i - 1]) continue;
    const PlanePoint to = on_plane(path[i], moves);
    if (!is_on_map(space.grid(), to)) return {"the path leaves the map at " + text(i), {i - 1, i}};
    if (const std::optional<Obstruction> obstruction = walker.go_to(to)) {
      return {fmt::format("the segment from {} to {} {}", text(i - 1), text(i), obstruction->text()),
              {i - 1, i}};
    }
    travelled += distance_between(on_plane(path[i - 1], moves), to);
    if (travelled > static_cast<double>(longest))
      return {fmt::format("the path is more than {} cells long", longest), {i - 1, i}};
    ++segments;
  }
  if (const std::optional<Obstruction> obstruction = walker.finish_in(core::nearest_point(path.back()))) {
    return {"to reach the goal's own cell, the path " + obstruction->text(),
            {path.size() - 2, path.size() - 1}};
  }
  return {.steps = segments};
}

core::PathCheck with_any_angle_finding(core::PathCheck check, const CellSpace& space,
                                       std::span<const Position> path, std::uint64_t longest) {
  if (check.fault.empty()) return check;
  const Position from = path[check.faulty_step[0]];
  const Position to = path[check.faulty_step[1]];
  if (keeps_to_cells(from, to) || !is_on_map(space.grid(), on_plane(to, Moves::any_angle))) return check;
  if (const core::PathCheck as_segments = check_segments(space, Moves::any_angle, path, longest);
      !as_segments.fault.empty()) {
    check.fault += ", and " + as_segments.fault;
  } else if (!joins_opposite_edges(space.grid(), from, to)) {
    check.fault += "; it crosses no wall, so it would be legal under moves: any-angle";
  }
  return check;
}

}  // namespace starbench::spaces
