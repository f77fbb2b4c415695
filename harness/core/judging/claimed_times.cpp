#include "harness/core/judging/claimed_times.hpp"

namespace starbench::core {
namespace {

// Ample for reading a query and writing a reply in a scripting language.
constexpr double protocol_ns_a_query = 200'000;
constexpr double protocol_ns_a_point = 2'000;
/// A planner behind a container's or a network's pipe is idle for this long through no fault of its own.
constexpr double latency_ns_a_query = 1'000'000;

/// Beyond the protocol, a planner may do this many times its claim in work that it fairly leaves untimed.
constexpr double untimed_factor = 5;
/// No protocol takes this many times as long as the search. Microseconds sent as nanoseconds give over 1,000.
constexpr double wrong_unit_factor = 800;

bool is_too_low(double claimed, double measured, double protocol_allowance) {
  return measured > std::min(untimed_factor * claimed + protocol_allowance, wrong_unit_factor * claimed);
}

}  // namespace

void ClaimedTimes::add(const Answer& answer) {
  if (!answer.time_ns || !answer.round_trip_ns) return;
  const auto claim = static_cast<double>(*answer.time_ns);
  const auto round_trip = static_cast<double>(*answer.round_trip_ns);
  const double allowance =
      protocol_ns_a_query + protocol_ns_a_point * static_cast<double>(answer.result.waypoints.size());
  any_impossible_ = any_impossible_ || claim > round_trip;
  ++claims_;
  too_low_ += is_too_low(claim, round_trip, allowance) ? 1 : 0;
  claimed_ += claim;
  protocol_allowance_ += allowance;
  round_trips_ += round_trip;
  ++answers_;
}

void ClaimedTimes::end_series(std::optional<ProcessorUse> before, std::optional<ProcessorUse> after) {
  ProcessorUse used;
  if (before && after)
    used = {after->running_ns - before->running_ns, after->waiting_ns - before->waiting_ns};
  // It may also have waited for work done elsewhere, as on a graphics card or a server.
  const double not_held_up = round_trips_ - static_cast<double>(used.waiting_ns) -
                             latency_ns_a_query * static_cast<double>(answers_);
  worked_ += std::clamp(std::max(static_cast<double>(used.running_ns), not_held_up), 0.0, round_trips_);
  round_trips_ = 0;
  answers_ = 0;
}

ClaimedTimes& ClaimedTimes::operator+=(const ClaimedTimes& other) {
  any_impossible_ = any_impossible_ || other.any_impossible_;
  claims_ += other.claims_;
  too_low_ += other.too_low_;
  claimed_ += other.claimed_;
  protocol_allowance_ += other.protocol_allowance_;
  worked_ += other.worked_;
  return *this;
}

bool ClaimedTimes::are_believable() const {
  if (any_impossible_) return false;
  return 2 * too_low_ <= claims_ || (claimed_ > 0 && !is_too_low(claimed_, worked_, protocol_allowance_));
}

}  // namespace starbench::core
