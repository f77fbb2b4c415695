#pragma once

#include "harness/checks/fuzz/known_faults.hpp"

namespace starbench::checks {

/// A wrong answer as it was first met.
struct UnshrunkFailure {
  WrongAnswer wrong;
  std::size_t kind = 0;
  /// What the same planner was given before, the latest last.
  Script history;
  /// The longest that it had taken over any answer.
  std::int64_t slowest_ns = 0;
};

/// Repeats the failure with a new planner, shrinks it without letting it become a known one, and confirms the
/// result with another new planner.
Counterexample reduce(const UnshrunkFailure& unshrunk, const core::PlannedVariant& variant,
                      const Registry& registry, const KnownFaults& known);

}  // namespace starbench::checks
