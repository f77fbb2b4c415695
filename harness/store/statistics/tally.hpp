#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "harness/core/row.hpp"
#include "harness/store/statistics/time_distribution.hpp"

namespace starbench::store {

/// One quantity, over the rows or maps that have it.
struct Measure {
  std::uint64_t count = 0;
  double total = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  /// Of `count`.
  std::uint64_t above_zero = 0;

  template <class Number>
  void add(std::optional<Number> value) {
    if (!value) return;
    const auto number = static_cast<double>(*value);
    *this +=
        {.count = 1, .total = number, .least = number, .most = number, .above_zero = number > 0 ? 1U : 0U};
  }
  void operator+=(const Measure& other) {
    count += other.count;
    above_zero += other.above_zero;
    total += other.total;
    least = std::min(least, other.least);
    most = std::max(most, other.most);
  }

  std::optional<double> sum() const { return if_any(total); }
  std::optional<double> mean() const {
    return if_any(total / static_cast<double>(std::max<std::uint64_t>(count, 1)));
  }
  std::optional<double> worst(core::Metric::Better better = core::Metric::Better::lower) const {
    return if_any(better == core::Metric::Better::lower ? most : least);
  }

 private:
  std::optional<double> if_any(double value) const { return count > 0 ? std::optional(value) : std::nullopt; }
};

/// The row's cost over the optimum, if it has both. That is infinite where only the optimum is 0.
inline std::optional<double> cost_ratio_of(const core::Row& row) {
  if (!row.cost || !row.optimal_cost) return std::nullopt;
  if (*row.cost == *row.optimal_cost) return 1;
  return *row.optimal_cost > 0 ? *row.cost / *row.optimal_cost : HUGE_VAL;
}

/// It was asked, and kept its promise. Only such a row's work is a match for another's.
inline bool has_passed(const core::Row& row) {
  return row.ok && !is_unasked(row.status) && row.status != core::Status::invalid_query;
}

/// The metric of a speed-up. A variant that answers quickly and updates slowly is no faster for it.
inline constexpr core::MetricId speed_metric = core::total_metric;

/// A row's side of a ratio, given its `value` of that metric. On a map that never changes, the total is the
/// time.
inline double compared_value(const core::Row& row, core::MetricId id, double value) {
  return id == speed_metric && row.map_state.empty() ? row.measured(core::time_metric).value_or(NAN) : value;
}

/// One slow update serves every query until the next, so a mean of the queries' own ratios would all but
/// hide it. Where a map changes, total times are summed before they are divided.
inline bool is_pooled(const core::Row& row, core::MetricId id) {
  return id == speed_metric && !row.map_state.empty();
}

/// How any number of rows turned out.
struct Tally {
  std::uint64_t rows = 0;
  std::uint64_t failed = 0;
  /// Rows whose time is a round trip, and those of them whose planner claimed one that cannot be right.
  std::uint64_t round_trips = 0;
  std::uint64_t disbelieved = 0;
  std::array<std::uint64_t, core::status_names.size()> by_status{};
  /// Of every legal path. Leaving out those that broke a promise would hide the worst.
  Measure cost_ratio;

  void add(const core::Row& row) {
    ++rows;
    failed += row.ok ? 0 : 1;
    round_trips += row.round_trip ? 1 : 0;
    disbelieved += row.claimed_time_ns ? 1 : 0;
    ++by_status[static_cast<std::size_t>(row.status)];
    cost_ratio.add(cost_ratio_of(row));
  }

  std::uint64_t count(core::Status status) const { return by_status[static_cast<std::size_t>(status)]; }
  std::uint64_t valid_queries() const { return rows - count(core::Status::invalid_query); }
  std::uint64_t asked() const {
    return valid_queries() - count(core::Status::not_run) - count(core::Status::skipped);
  }
  std::uint64_t passed() const { return asked() - failed; }
  /// Round trips for want of any time from the planner.
  std::uint64_t untimed() const { return round_trips - disbelieved; }

  /// Of the queries asked, those answered with an optimal path, or rightly with none. A `legal` path may or
  /// may not be optimal, so it counts neither way.
  std::optional<double> optimal_share() const {
    using enum core::Status;
    if (asked() == 0 || (count(legal) > 0 && count(optimal) + count(suboptimal) == 0)) return std::nullopt;
    return static_cast<double>(count(optimal) + count(unreachable)) /
           static_cast<double>(asked() - count(legal));
  }
};

/// Every metric of any number of rows, in bounded memory.
class Totals {
 public:
  /// `values` is a row's, as MetricList reads them.
  void add(std::span<const double> values) {
    if (measures_.size() < values.size()) measures_.resize(values.size());
    for (core::MetricId id = 0; id < values.size(); ++id) {
      if (!std::isnan(values[id])) measures_[id].add(std::optional(values[id]));
    }
    if (const double time = values[core::time_metric]; !std::isnan(time)) times_.add(time);
  }
  void operator+=(const Totals& other) {
    if (measures_.size() < other.measures_.size()) measures_.resize(other.measures_.size());
    for (core::MetricId id = 0; id < other.measures_.size(); ++id) measures_[id] += other.measures_[id];
    times_ += other.times_;
  }
  void forget(core::MetricId id) {
    if (id < measures_.size()) measures_[id] = {};
  }

  Measure operator[](core::MetricId id) const { return id < measures_.size() ? measures_[id] : Measure(); }
  const TimeDistribution& times() const { return times_; }

 private:
  std::vector<Measure> measures_;
  TimeDistribution times_;
};

}  // namespace starbench::store
