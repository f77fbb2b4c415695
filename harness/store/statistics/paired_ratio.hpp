#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "harness/store/statistics/clustered_mean.hpp"

namespace starbench::store {

struct PairCounts {
  /// The value was below, equal to or above its baseline.
  std::uint64_t below = 0;
  std::uint64_t ties = 0;
  std::uint64_t above = 0;
  /// Of those, the pairs with a side that is not above 0, which have no ratio to put in the mean.
  std::uint64_t zeros = 0;

  std::uint64_t pairs() const { return below + ties + above; }
  std::uint64_t in_mean() const { return pairs() - zeros; }
};

/// Pairs on one map that count by the ratio of their sums, and not each by its own.
struct PooledPairs {
  double count = 0;
  double values = 0;
  double baselines = 0;

  void operator+=(const PooledPairs& other) {
    count += other.count;
    values += other.values;
    baselines += other.baselines;
  }
};

/// Pairs on one map, summed up.
struct PairSums {
  PairCounts counts;
  /// Of the logarithms of the ratios that are not pooled.
  double sum = 0;
  double sum_of_squares = 0;
  PooledPairs pooled;
};

/// The geometric mean of value over baseline, on the same queries. Its memory follows the number of maps.
class PairedRatio {
 public:
  /// `map` is any number that is the same for queries on the same map.
  void add(std::uint32_t map, double value, double baseline, bool is_pooled = false);
  void add(std::uint32_t map, const PairSums& pairs);

  const PairCounts& counts() const { return counts_; }
  /// Those with a ratio.
  std::size_t maps() const { return pools_.empty() ? unpooled_logarithms_.maps() : logarithms().maps(); }
  /// Absent when no pair has a ratio.
  std::optional<double> mean() const;
  /// That of ClusteredMean, on the ratios' logarithms. One map's pool is one ratio, so it has none.
  std::optional<Interval> interval() const;

 private:
  /// With each pooled pair at its pool's ratio.
  ClusteredMean logarithms() const;

  PairCounts counts_;
  ClusteredMean unpooled_logarithms_;
  std::map<std::uint32_t, PooledPairs> pools_;
};

/// The value below which `share` of the sorted, non-empty `values` lie, interpolated linearly.
template <class Number>
double quantile(const std::vector<Number>& values, double share) {
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  const std::size_t above = std::min(below + 1, values.size() - 1);
  return std::lerp(double{values[below]}, double{values[above]}, rank - static_cast<double>(below));
}

}  // namespace starbench::store
