#include "harness/checks/compare/metric_checks.hpp"

#include <fmt/format.h>

#include <cmath>

#include "harness/store/statistics/coverage_notes.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

std::string exact_text(double value, const core::Metric& metric) {
  if (metric.unit == core::Metric::Unit::nanoseconds) return store::amount_text(value, metric.unit);
  return value >= 0 && value < 1e15 && value == std::floor(value) ? with_commas(std::llround(value))
                                                                  : fmt::format("{:.7g}", value);
}

/// `more expansions`, `lower clearance`
std::string trend_text(const core::Metric& metric, bool rose) {
  if (metric.name == "expanded") return rose ? "more expansions" : "fewer expansions";
  return fmt::format("{} {}", rose ? "higher" : "lower", metric.name);
}

struct MapTotal {
  double base = 0;
  double fresh = 0;
  std::vector<RowPair> worst;
};

void check_metric(const Matching& matching, const std::string& name, double allowance,
                  VariantComparison& result) {
  const core::Metric metric = core::metric_named(name);
  const double worse = metric.better == core::Metric::Better::lower ? 1 : -1;
  const std::vector<double>& base = matching.base.values.at(name);
  const std::vector<double>& fresh = matching.fresh.values.at(name);
  std::map<std::uint32_t, MapTotal> by_map;
  for (const RowPair& pair : matching.pairs) {
    const double was = base[pair.base->index];
    const double is = fresh[pair.fresh->index];
    if (!pair.both_ok() || std::isnan(was) || std::isnan(is)) continue;
    MapTotal& total = by_map[pair.base->key.map];
    total.base += was;
    total.fresh += is;
    if (worse * (is - was) > 0) keep_worst(total.worst, {pair.base, pair.fresh, std::abs(is - was)});
  }
  if (by_map.empty() && name != "expanded" && matching.fresh.metrics.contains(name)) {
    result.notes.push_back(fmt::format("no query has {} in both runs, so it is not gated", name));
  }

  MapTotal worsened;
  std::uint64_t maps_worse = 0;
  std::uint64_t maps_better = 0;
  for (const auto& [map, total] : by_map) {
    if (name == "expanded") {
      result.base_expanded += static_cast<std::uint64_t>(total.base);
      result.new_expanded += static_cast<std::uint64_t>(total.fresh);
    }
    const double loss = worse * (total.fresh - total.base);
    maps_better += loss < 0 ? 1 : 0;
    if (loss * 100 <= std::abs(total.base) * allowance) continue;
    ++maps_worse;
    worsened.base += total.base;
    worsened.fresh += total.fresh;
    for (const RowPair& pair : total.worst) keep_worst(worsened.worst, pair);
  }
  if (maps_better > 0)
    result.improvements.push_back(trend_text(metric, worse < 0) + " on " + counted(maps_better, "map"));
  if (maps_worse == 0) return;
  result.regressions.push_back(matching.regression(
      fmt::format("{} on {}: {}, was {}", trend_text(metric, worse > 0), counted(maps_worse, "map"),
                  exact_text(worsened.fresh, metric), exact_text(worsened.base, metric)),
      worsened.worst, [&](const CompactRow& was, const CompactRow& is) {
        return fmt::format("{} {}, was {}", name, exact_text(fresh[is.index], metric),
                           exact_text(base[was.index], metric));
      }));
}

/// `had` and `has` say whether a row of the base and one of the new run have the metric.
template <class Had, class Has>
void check_not_lost(const Matching& matching, std::string_view name, Had had, Has has,
                    VariantComparison& result) {
  std::uint64_t lost = 0;
  std::vector<RowPair> first;
  for (const RowPair& pair : matching.pairs) {
    if (!pair.both_ok() || !had(*pair.base) || has(*pair.fresh)) continue;
    ++lost;
    keep_worst(first, pair);
  }
  if (lost == 0) return;
  result.regressions.push_back(matching.regression(
      fmt::format("no longer reports {} on {}", name, queries_text(lost)), first,
      [&](const CompactRow&, const CompactRow&) { return fmt::format("only the base run has {}", name); }));
}

}  // namespace

void check_nothing_lost(const Matching& matching, VariantComparison& result) {
  for (core::MetricId id = 0; id < core::declared_metrics.size(); ++id) {
    if (core::declared_metrics[id].counter == nullptr) continue;
    // A 0 in the base is no loss, since format 1 wrote 0 for what a library's searcher did not count.
    check_not_lost(
        matching, core::declared_metrics[id].name,
        [id](const CompactRow& sample) { return (sample.above_zero >> id & 1) != 0; },
        [id](const CompactRow& sample) { return (sample.measured >> id & 1) != 0; }, result);
  }
  for (const std::string& name : matching.base.metrics) {
    if (core::metric_named(name).counter != nullptr) continue;
    if (matching.base.values.contains(name)) {
      const auto has_it = [&name](const VariantRows& samples) {
        return [&values = samples.values.at(name)](const CompactRow& sample) {
          return !std::isnan(values[sample.index]);
        };
      };
      check_not_lost(matching, name, has_it(matching.base), has_it(matching.fresh), result);
    } else if (!matching.fresh.metrics.contains(name) && !matching.fresh.metrics.empty()) {
      result.notes.push_back("no longer reports " + name);
    }
  }
}

void check_metrics(const Matching& matching, const Allowances& allowances, VariantComparison& result) {
  for (const auto& [name, allowance] : allowances.metrics) check_metric(matching, name, allowance, result);
}

void check_memory(const Matching& matching, double allowance, VariantComparison& result) {
  store::Measure base;
  store::Measure fresh;
  for (const auto& [map, bytes] : matching.base.working_bytes) {
    base.add(std::optional(bytes));
    const auto found = matching.fresh.working_bytes.find(map);
    if (found != matching.fresh.working_bytes.end()) fresh.add(std::optional(found->second));
  }
  if (base.count == 0) {
    result.notes.emplace_back("the base run has no memory, so it is not gated");
  } else if (fresh.count == 0) {
    result.regressions.push_back({"no longer reports its memory"});
  } else if (fresh.most > base.most * (1 + allowance / 100)) {
    result.regressions.push_back(
        {fmt::format("more memory: {}, was {}", bytes_text(fresh.most), bytes_text(base.most))});
  }
}

}  // namespace starbench::checks
