#include <algorithm>
#include <cmath>

#include "harness/views/figures/charts.hpp"
#include "harness/views/figures/families.hpp"
#include "harness/views/figures/metric_axis.hpp"

namespace starbench::views {

Figure pareto_chart(const FigureData& figure_data, core::MetricId metric, const Registry& registry,
                    bool was_asked_for) {
  const bool is_lower_better = figure_data.overall().metrics()[metric].better == core::Metric::Better::lower;
  // Lower is better in both.
  const auto costs_of = [&](const store::Aggregate& aggregate) {
    return std::pair(aggregate.mean(metric).value_or(NAN) * (is_lower_better ? 1 : -1),
                     aggregate.tally.cost_ratio.mean().value_or(NAN));
  };
  const std::vector<Family> families =
      families_over(swept_parameters(figure_data, registry), figure_data, registry);
  Json series = Json::array();
  bool has_lines = false;
  for (const Family& family : families) {
    has_lines = has_lines || family.members.size() > 1;
    for (const auto& [value, slot] : family.members) {
      const store::Aggregate& aggregate = figure_data.aggregates()[slot];
      const auto own = costs_of(aggregate);
      if (std::isnan(own.first) || !std::isfinite(own.second)) continue;
      const bool beaten = std::ranges::any_of(figure_data.aggregates(), [&](const store::Aggregate& other) {
        const auto costs = costs_of(other);
        return other.tally.failed == 0 && costs.first <= own.first && costs.second <= own.second &&
               costs != own;
      });
      series.push_back({{"variant", slot},
                        {"x", or_null(aggregate.mean(metric))},
                        {"excess", 100 * (own.second - 1)},
                        {"value", family.members.size() > 1 ? printable(to_text(value)) : ""},
                        {"on_front", aggregate.tally.failed == 0 && !beaten}});
    }
  }
  if (series.empty()) throw NothingToDraw("no variant has a passing row with this measurement");
  const auto is_level = [&](const Json& point) {
    // Any-angle paths are optimal within a part in a million, which is this many percent.
    return std::abs(point["excess"].get<double>() - series.front()["excess"].get<double>()) <= 1e-4;
  };
  if (!was_asked_for && std::ranges::all_of(series, is_level))
    throw NothingToDraw("the variants' paths cost the same");
  const bool has_optimum = std::ranges::none_of(figure_data.aggregates(), [](const store::Aggregate& one) {
    return one.tally.count(core::Status::legal) > 0;
  });
  const Json axis = axis_of(figure_data, metric);
  return {.title = (metric == core::time_metric ? "Speed" : title_of(figure_data, metric)) +
                   " against path quality",
          .caption = fmt::format(
              "No variant beats one on the Pareto front in both {} and length. One that failed a query is "
              "hollow, and never on it.{}",
              axis["label"].get<std::string>(),
              has_lines ? " A line joins variants that differ in one number, which stands at its ends." : ""),
          .wide = families.size() > 16,
          .data = text_of({{"metric", axis},
                           {"is_lower_better", is_lower_better},
                           {"families", has_lines ? families_json(families) : Json()},
                           {"series", series},
                           {"has_optimum", has_optimum}},
                          -1)};
}

}  // namespace starbench::views
