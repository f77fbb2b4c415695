#include "harness/store/statistics/paired_ratio.hpp"

#include <algorithm>
#include <cmath>

namespace starbench::store {

void PairedRatio::add(std::uint32_t map, double value, double baseline, bool is_pooled) {
  ++(value < baseline ? counts_.below : value == baseline ? counts_.ties : counts_.above);
  if (value <= 0 || baseline <= 0) {
    ++counts_.zeros;
  } else if (is_pooled) {
    pools_[map] += {1, value, baseline};
  } else {
    unpooled_logarithms_.add(map, std::log(value / baseline));
  }
}

void PairedRatio::add(std::uint32_t map, const PairSums& pairs) {
  counts_.below += pairs.counts.below;
  counts_.ties += pairs.counts.ties;
  counts_.above += pairs.counts.above;
  counts_.zeros += pairs.counts.zeros;
  if (pairs.pooled.count > 0) pools_[map] += pairs.pooled;
  const double count = static_cast<double>(pairs.counts.in_mean()) - pairs.pooled.count;
  if (count == 0) return;
  const double mean = pairs.sum / count;
  unpooled_logarithms_.add(map, {count, mean, std::max(0.0, pairs.sum_of_squares - pairs.sum * mean)});
}

ClusteredMean PairedRatio::logarithms() const {
  ClusteredMean all = unpooled_logarithms_;
  for (const auto& [map, pool] : pools_)
    all.add(map, {.count = pool.count, .mean = std::log(pool.values / pool.baselines)});
  return all;
}

std::optional<double> PairedRatio::mean() const {
  const std::optional<double> logarithm = pools_.empty() ? unpooled_logarithms_.mean() : logarithms().mean();
  return logarithm ? std::optional(std::exp(*logarithm)) : std::nullopt;
}

std::optional<Interval> PairedRatio::interval() const {
  if (!pools_.empty() && maps() == 1) return std::nullopt;
  const std::optional<Interval> range =
      pools_.empty() ? unpooled_logarithms_.interval() : logarithms().interval();
  return range ? std::optional(Interval{std::exp(range->low), std::exp(range->high)}) : std::nullopt;
}

}  // namespace starbench::store
