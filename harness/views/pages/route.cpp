#include "harness/views/pages/route.hpp"

#include <cmath>

namespace starbench::views {
namespace {

Position spot_to_look_at(const core::Scene& scene, Position from, Position to) {
  const auto along = [&](double share) {
    return Position{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  };
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (scene.tiling && length > 1.5) {
    constexpr double samples_a_unit = 64;
    for (int sample = 0; sample <= length * samples_a_unit; ++sample) {
      const Position spot = along(sample / (length * samples_a_unit));
      const Point tile = scene.tiling->tile_at(spot);
      if (!scene.tiling->contains(tile) || scene.tiling->is_wall(tile)) return spot;
    }
  }
  // A close-up of a long step should show where it begins.
  return along(length < 4 ? 0.5 : 2 / length);
}

}  // namespace

std::vector<Position> located(const core::Scene& scene, const core::Path& path) {
  std::vector<Position> points;
  for (const Position place : path) {
    if (const std::optional<Position> point = scene.locate(place)) points.push_back(*point);
  }
  return points;
}

std::vector<Position> located(const core::Scene& scene, Query ends) {
  return located(scene, core::Path{position_of(ends.start), position_of(ends.goal)});
}

Route route_of(const core::Space& space, const core::Scene& scene, Query ends, const core::Path& path) {
  Route route{.points = located(scene, path)};
  const core::PathCheck check = space.check(ends, path);
  if (route.points.empty() || check.fault.empty()) return route;
  // A point that lies nowhere is blamed on the last one before it that does.
  const auto index_on_sheet = [&](std::size_t index) {
    const auto count = std::ranges::count_if(std::span(path).first(index + 1),
                                             [&](Position place) { return scene.locate(place).has_value(); });
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(count - 1, 0));
  };
  const std::array step{index_on_sheet(check.faulty_step[0]), index_on_sheet(check.faulty_step[1])};
  route.fault = {step, spot_to_look_at(scene, route.points[step[0]], route.points[step[1]])};
  return route;
}

}  // namespace starbench::views
