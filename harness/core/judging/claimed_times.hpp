#pragma once

#include <optional>

#include "harness/core/planner.hpp"

namespace starbench::core {

/// Evidence on whether the times that an outside planner claims for its searches can be right.
///
/// A claim above the round trip is impossible. One far below it may be honest, since the protocol takes time
/// and a busy machine keeps both sides waiting. So low claims are disbelieved only if most of them are far
/// below their round trips, and their sum is also far below the time for which the planner really worked.
class ClaimedTimes {
 public:
  void add(const Answer& answer);
  /// Ends a series of answers, given the planner's use of the processors before and after it.
  void end_series(std::optional<ProcessorUse> before, std::optional<ProcessorUse> after);

  ClaimedTimes& operator+=(const ClaimedTimes& other);

  bool are_believable() const;

 private:
  bool any_impossible_ = false;
  std::uint64_t claims_ = 0;
  std::uint64_t too_low_ = 0;
  // Sums, in nanoseconds.
  double claimed_ = 0;
  double protocol_allowance_ = 0;
  double worked_ = 0;
  // Of the series that has not ended.
  double round_trips_ = 0;
  std::uint64_t answers_ = 0;
};

}  // namespace starbench::core
