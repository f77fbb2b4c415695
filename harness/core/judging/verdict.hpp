#pragma once

#include <optional>
#include <string>

#include "algorithms/registry/guarantee.hpp"
#include "harness/core/space/space.hpp"
#include "harness/core/status.hpp"

namespace starbench::core {

struct Verdict {
  Status status = Status::optimal;
  bool ok = true;
  /// How the promise was broken; empty when `ok`.
  std::string reason;
  /// Of the returned path, if it is legal.
  std::optional<Cost> cost;
  std::uint64_t steps = 0;
};

/// Checks a path, which is empty if the planner found none, and holds it against the optimum, which is absent
/// where there is none.
Verdict verdict_on(const Space& space, Query query, std::span<const Position> path, Guarantee guarantee,
                   std::optional<Cost> optimum);

}  // namespace starbench::core
