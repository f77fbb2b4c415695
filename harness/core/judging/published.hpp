#pragma once

#include <optional>

#include "harness/core/experiment.hpp"

namespace starbench::core {

/// Whether the query has a published length that can be judged, and that is wrong. `optimum` is absent where
/// there is no path.
inline bool has_wrong_length(const Instance& instance, const PlannedQuery& query,
                             std::optional<double> optimum) {
  const std::optional<PublishedPrecision> precision = instance.published_precision;
  if (!precision || !query.published_cost || query.kind == PlannedQuery::Kind::blocked_end) return false;
  if (*query.published_cost < 0) return optimum.has_value();
  return !optimum || !precision->allows(*query.published_cost, *optimum);
}

}  // namespace starbench::core
