#include <fmt/ranges.h>

#include <cmath>

#include "harness/store/statistics/break_even.hpp"
#include "harness/views/figures/charts.hpp"
#include "harness/views/figures/metric_axis.hpp"

namespace starbench::views {

Figure changes_chart(const FigureData& figure_data) {
  const store::Scope& whole = figure_data.overall().scopes().front();
  std::map<std::size_t, store::ChangeCosts> costs;
  double lowest = 0.1;
  for (std::size_t slot = 0; slot < whole.aggregates.size(); ++slot) {
    const std::optional<store::ChangeCosts> own = change_costs(whole.aggregates[slot]);
    if (!own) continue;
    costs[slot] = *own;
    lowest = std::min(lowest, own->rate);
    if (const auto even = break_even(whole, slot); even && even->rate > 0)
      lowest = std::min(lowest, even->rate.value_or(1));
  }
  if (costs.empty()) throw NothingToDraw("no query that the variants passed follows a change");

  constexpr int steps = 40;
  Json series = Json::array();
  for (const auto& [slot, own] : costs) {
    std::set<double> rates{own.rate};
    for (int step = 0; step <= steps; ++step)
      rates.insert(std::pow(lowest / 10, static_cast<double>(step) / steps));
    Json curve{{"variant", slot},
               {"x", rates},
               {"marked", Json::array({std::distance(rates.begin(), rates.find(own.rate))})}};
    for (const double rate : rates) curve["y"].push_back(own.total_ns(rate));
    series.push_back(std::move(curve));
  }
  store::Notes notes{
      "Only the markers were measured. A line is the mean query time plus that share of the mean update, so "
      "it is for changes like these."};
  note_break_evens(notes, figure_data.overall());
  return {.title = "Total time against the rate of change",
          .caption = fmt::format("{}", fmt::join(notes, " ")),
          .wide = series.size() > curves_in_a_panel,
          .data = text_of({{"metric", axis_of(figure_data, core::total_metric)},
                           {"across", "share of queries that follow a change"},
                           {"series", series}},
                          -1),
          .footnote = "Markers are measured; lines extend them to other rates"};
}

}  // namespace starbench::views
