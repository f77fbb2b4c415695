#include "harness/checks/compare/time_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

/// With one repetition, nothing shows the noise. A busy machine seldom holds a search up for longer than
/// this.
constexpr double longest_interruption_ns = 50e6;
constexpr double standard_deviations = 3;

/// One query's time in both runs, measured in the same way.
struct TimedPair {
  double base = 0;
  double fresh = 0;
  /// The most that either may be off by.
  double noise = 0;
};

/// Other work on the machine only ever adds time, so a query counts by its fastest repetition. But a
/// planner's own time is no match for a round trip, so where the runs differ in that, both count by their
/// round trips.
std::optional<TimedPair> timed_alike(const CompactRow& base, const CompactRow& fresh) {
  TimedPair pair{base.fastest, fresh.fastest, longest_interruption_ns};
  if (base.repeated && fresh.repeated)
    pair.noise = std::max(base.slowest - base.fastest, fresh.slowest - fresh.fastest);
  if (base.is_round_trip == fresh.is_round_trip) return pair;
  if (base.round_trip <= 0 || fresh.round_trip <= 0) return std::nullopt;
  return TimedPair{base.round_trip, fresh.round_trip, pair.noise};
}

/// The ratio of the runs' total times. Both have the same queries, so its only uncertainty is timing noise.
class TotalRatio {
 public:
  void add(const TimedPair& pair) {
    base_ += pair.base;
    fresh_ += pair.fresh;
    // As much of the difference as noise can explain, which might as well have gone the other way.
    variance_ += std::pow(std::min(std::abs(pair.fresh - pair.base), pair.noise), 2);
  }

  TimeChange change() const {
    const double margin = standard_deviations * std::sqrt(variance_);
    return {fresh_ / base_,
            store::Interval{std::max(fresh_ - margin, 0.0) / base_, (fresh_ + margin) / base_}};
  }

 private:
  double base_ = 0;
  double fresh_ = 0;
  double variance_ = 0;
};

void gate_time(const Matching& matching, std::string_view what, const TimeChange& change, double limit,
               const std::vector<RowPair>& worst, VariantComparison& result) {
  if (!change.range) return;
  const std::string measured = fmt::format("{} takes {:.2f} times as long ({:.2f} to {:.2f})", what,
                                           change.ratio, change.range->low, change.range->high);
  if (change.range->low > limit) {
    result.regressions.push_back(matching.regression(
        fmt::format("{}, above the limit of {:.4g}", measured, limit), worst,
        [](const CompactRow& was, const CompactRow& is) {
          const TimedPair pair = timed_alike(was, is).value();
          return fmt::format("{}, was {}", duration_text(pair.fresh), duration_text(pair.base));
        }));
  } else if (change.ratio > limit) {
    result.notes.push_back(measured + ", too uncertain to fail; add queries or repetitions");
  } else if (change.range->high < 1 / limit) {
    result.improvements.push_back(measured);
  }
}

}  // namespace

void check_time(const Matching& matching, std::optional<double> allowance, VariantComparison& result) {
  store::PairedRatio typical;
  TotalRatio total;
  std::vector<RowPair> worst;
  std::uint64_t by_round_trip = 0;
  std::uint64_t unlike = 0;
  for (const RowPair& pair : matching.pairs) {
    if (!pair.both_ok() || pair.base->fastest <= 0 || pair.fresh->fastest <= 0) continue;
    const std::optional<TimedPair> times = timed_alike(*pair.base, *pair.fresh);
    if (!times) {
      ++unlike;
      continue;
    }
    by_round_trip += pair.base->is_round_trip != pair.fresh->is_round_trip ? 1 : 0;
    // Taking whole maps as the sample would let one unchanged map excuse a slowdown on the others.
    typical.add(/*map=*/0, times->fresh, times->base);
    total.add(*times);
    keep_worst(worst, {pair.base, pair.fresh, times->fresh - times->base});
  }
  if (by_round_trip > 0) {
    result.notes.push_back(
        fmt::format("on {}, only one run has a time of the planner's own that can be right, so their round "
                    "trips are compared",
                    queries_text(by_round_trip)));
  }
  if (unlike > 0) {
    std::string text = fmt::format(
        "on {}, one run's time is a round trip and the other has none, so times cannot be compared; make the "
        "base run again",
        queries_text(unlike));
    allowance ? result.regressions.push_back({std::move(text)}) : result.notes.push_back(std::move(text));
  }
  const std::optional<double> mean = typical.mean();
  if (!mean) {
    if (allowance && unlike == 0)
      result.notes.emplace_back("no query has a time in both runs, so time is not gated");
    return;
  }
  const TimeChange& typical_change = result.typical_time.emplace(TimeChange{*mean, typical.interval()});
  const TimeChange& total_change = result.total_time.emplace(total.change());
  if (!allowance) return;
  gate_time(matching, "the typical query", typical_change, 1 + *allowance / 100, worst, result);
  gate_time(matching, "the total", total_change, 1 + *allowance / 100, worst, result);
}

}  // namespace starbench::checks
