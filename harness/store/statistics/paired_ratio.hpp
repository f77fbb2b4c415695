#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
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

/// Pairs on one map, summed up.
struct PairSums {
  PairCounts counts;
  /// Of the ratios' logarithms.
  double sum = 0;
  double sum_of_squares = 0;
};

/// The geometric mean of value over baseline, on the same queries. Its memory follows the number of maps.
class PairedRatio {
 public:
  /// `map` is any number that is the same for queries on the same map.
  void add(std::uint32_t map, double value, double baseline);
  void add(std::uint32_t map, const PairSums& pairs);

  const PairCounts& counts() const { return counts_; }
  /// Those with a ratio.
  std::size_t maps() const { return logarithms_.maps(); }
  /// Absent when no pair has a ratio.
  std::optional<double> mean() const;
  /// That of ClusteredMean, on the ratios' logarithms.
  std::optional<Interval> interval() const;

 private:
  PairCounts counts_;
  ClusteredMean logarithms_;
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
