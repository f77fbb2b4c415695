#include "harness/store/statistics/all_pairs.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "harness/store/statistics/tally.hpp"

namespace starbench::store {

AllPairs::AllPairs(const RunRecord& record, std::vector<std::uint32_t> baselines)
    : baselines_(std::move(baselines)),
      sums_(record.instances.size()),
      values_(record.variants.size()),
      logarithms_(record.variants.size()) {}

void AllPairs::add_query(std::span<const core::Row> rows) {
  for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
    for (const core::Row& row : rows) {
      const double value =
          has_passed(row) ? compared_value(row, metrics[metric], row.measured(metrics[metric]).value_or(NAN))
                          : NAN;
      values_[row.variant] = value;
      logarithms_[row.variant] = value > 0 ? std::log(value) : NAN;
    }
    for (std::size_t turn = 0; turn < baselines_.size(); ++turn) {
      const double baseline = values_[baselines_[turn]];
      if (std::isnan(baseline)) continue;
      std::vector<PairSums>& sums = sums_[rows.front().instance][metric];
      sums.resize(baselines_.size() * rows.size());
      for (std::size_t variant = 0; variant < rows.size(); ++variant) {
        const double value = values_[variant];
        if (std::isnan(value)) continue;
        PairSums& pair = sums[turn * rows.size() + variant];
        pair.counts.below += value < baseline ? 1 : 0;
        pair.counts.ties += value == baseline ? 1 : 0;
        pair.counts.above += value > baseline ? 1 : 0;
        if (const double logarithm = logarithms_[variant] - logarithms_[baselines_[turn]];
            std::isnan(logarithm)) {
          ++pair.counts.zeros;
        } else if (is_pooled(rows[variant], metrics[metric])) {
          pair.pooled += {1, value, baseline};
        } else {
          pair.sum += logarithm;
          pair.sum_of_squares += logarithm * logarithm;
        }
      }
    }
  }
}

PairSums AllPairs::sums(std::uint32_t instance, core::MetricId metric, std::uint32_t baseline,
                        std::uint32_t variant) const {
  const std::size_t turn = std::ranges::find(baselines_, baseline) - baselines_.begin();
  assert(turn < baselines_.size());
  const std::vector<PairSums>& sums =
      sums_[instance].at(std::ranges::find(metrics, metric) - metrics.begin());
  return sums.empty() ? PairSums() : sums[turn * values_.size() + variant];
}

}  // namespace starbench::store
