#pragma once

#include <optional>
#include <vector>

#include "harness/core/space/scene.hpp"
#include "harness/core/space/space.hpp"

namespace starbench::views {

/// A path on a scene's sheet.
struct Route {
  struct Fault {
    /// The indexes in `points` of the two ends of the first illegal step.
    std::array<std::size_t, 2> step;
    /// Where to look: at the first wall on that step, if it has one.
    Position spot;
  };

  /// Without those that lie nowhere on the sheet.
  std::vector<Position> points;
  std::optional<Fault> fault;
};

std::vector<Position> located(const core::Scene& scene, const core::Path& path);
/// The start and the goal.
std::vector<Position> located(const core::Scene& scene, Query ends);

/// Locates the path on the sheet, and checks it for a fault to mark.
Route route_of(const core::Space& space, const core::Scene& scene, Query ends, const core::Path& path);

}  // namespace starbench::views
