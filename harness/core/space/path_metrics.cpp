#include "harness/core/space/path_metrics.hpp"

#include <numeric>

#include "harness/core/space/path_measurer.hpp"
#include "harness/core/space/space.hpp"

namespace starbench::core {

std::optional<double> path_length(const Space& space, std::span<const Position> path) {
  const PathMeasurer* const measurer = space.measurer();
  return measurer != nullptr ? std::optional(measurer->length(path)) : std::nullopt;
}

std::optional<double> path_turns(const Space& space, std::span<const Position> path) {
  const PathMeasurer* const measurer = space.measurer();
  return measurer != nullptr ? std::optional(static_cast<double>(measurer->turns(path).size()))
                             : std::nullopt;
}

std::optional<double> path_turning(const Space& space, std::span<const Position> path) {
  const PathMeasurer* const measurer = space.measurer();
  if (measurer == nullptr) return std::nullopt;
  const std::vector<double> angles = measurer->turns(path);
  return std::reduce(angles.begin(), angles.end());
}

std::optional<double> path_clearance(const Space& space, std::span<const Position> path) {
  const PathMeasurer* const measurer = space.measurer();
  return measurer != nullptr ? measurer->clearance(path) : std::nullopt;
}

}  // namespace starbench::core
