#include "harness/views/figures/charts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/sort/spreadsort/float_sort.hpp>
#include <cmath>
#include <tuple>

#include "harness/views/figures/metric_axis.hpp"
#include "harness/views/tables/table.hpp"

namespace starbench::views {
namespace {

std::vector<float> sorted_numbers(std::vector<float> values) {
  std::erase_if(values, [](float value) { return std::isnan(value); });
  // Several times as fast as std::sort on a million.
  boost::sort::spreadsort::float_sort(values.begin(), values.end());
  return values;
}

/// Calls `describe(slot)` for each variant, and keeps what is not null, with its slot.
template <class Describe>
Json series_of(const FigureData& figure_data, Describe describe) {
  Json all = Json::array();
  for (std::size_t slot = 0; slot < figure_data.aggregates().size(); ++slot) {
    Json series = describe(slot);
    if (series.is_null()) continue;
    series["variant"] = slot;
    all.push_back(std::move(series));
  }
  if (all.empty()) throw NothingToDraw("no variant has a passing row with this measurement");
  return all;
}

/// Lengths in order, each with the number of its query.
using Band = std::vector<std::pair<float, std::uint32_t>>;

/// The queries that have a path, by its length, in bands of about as many each. Equal lengths stay together.
std::vector<Band> length_bands(const std::vector<FigureData::Asked>& queries) {
  Band order;
  for (std::uint32_t i = 0; i < queries.size(); ++i) {
    if (!std::isnan(queries[i].length)) order.emplace_back(queries[i].length, i);
  }
  std::ranges::sort(order, {}, [](const auto& query) { return query.first; });
  const auto count = static_cast<std::size_t>(std::clamp(std::sqrt(order.size()) * 0.7, 4.0, 20.0));
  std::vector<Band> bands(count);
  for (std::size_t rank = 0, band = 0; rank < order.size(); ++rank) {
    if (rank > 0 && order[rank].first > order[rank - 1].first) band = rank * count / order.size();
    bands[band].push_back(order[rank]);
  }
  return bands;
}

/// The variant to set against the baseline: the fastest of those that keep the strongest promise.
std::size_t rival_slot(const FigureData& figure_data) {
  std::optional<std::size_t> rival;
  const auto ratio = [&](std::size_t slot) {
    return figure_data.aggregates()[slot].ratio(store::speed_metric).mean().value_or(HUGE_VAL);
  };
  const auto rank = [&](std::size_t slot) {
    const store::Aggregate& aggregate = figure_data.aggregates()[slot];
    return std::tuple(aggregate.tally.failed > 0, !aggregate.is_comparable, aggregate.guarantee.factor,
                      ratio(slot));
  };
  for (std::size_t slot = 0; slot < figure_data.aggregates().size(); ++slot) {
    if (slot != figure_data.baseline_slot() && ratio(slot) < HUGE_VAL &&
        (!rival || rank(slot) < rank(*rival)))
      rival = slot;
  }
  if (!rival) throw NothingToDraw("it needs two variants that passed the same queries");
  return *rival;
}

}  // namespace

Figure length_chart(const FigureData& figure_data, core::MetricId metric) {
  const auto bands = length_bands(figure_data.queries());
  // More shaded bands than this would overlap into one blur.
  const bool shaded = figure_data.aggregates().size() <= 4;
  const Json series = series_of(figure_data, [&](std::size_t slot) {
    const std::vector<float> shared = figure_data.shared_values(slot, metric);
    Json curve;
    for (const Band& band : bands) {
      std::vector<float> lengths;
      std::vector<float> values;
      for (const auto& [length, query] : band) {
        if (std::isnan(shared[query])) continue;
        lengths.push_back(length);
        values.push_back(shared[query]);
      }
      if (values.empty()) continue;
      values = sorted_numbers(std::move(values));
      curve["x"].push_back(store::quantile(lengths, 0.5));
      curve["y"].push_back(store::quantile(values, 0.5));
      if (!shaded) continue;
      curve["low"].push_back(store::quantile(values, 0.25));
      curve["high"].push_back(store::quantile(values, 0.75));
    }
    return curve;
  });
  const auto pathless = std::ranges::count_if(figure_data.queries(),
                                              [](const auto& query) { return std::isnan(query.length); });
  return {
      .title = fmt::format("{} against path length", title_of(figure_data, metric)),
      .caption =
          fmt::format("The median of the queries in each band of lengths{}.",
                      shaded ? ", shaded between the quartiles" : "") +
          (pathless > 0 ? fmt::format(" Not shown: {} with no path.", counted(pathless, "query", "queries"))
                        : ""),
      .wide = series.size() > curves_in_a_panel,
      .data = text_of(
          {{"metric", axis_of(figure_data, metric)}, {"across", "optimal path length"}, {"series", series}},
          -1)};
}

Figure distribution_chart(const FigureData& figure_data, core::MetricId metric) {
  const Json series = series_of(figure_data, [&](std::size_t slot) {
    const std::vector<float> values = sorted_numbers(figure_data.shared_values(slot, metric));
    Json box;
    if (values.empty()) return box;
    for (const double share : {0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0})
      box["quantiles"].push_back(store::quantile(values, share));
    return box;
  });
  return {.title = fmt::format("{} per query", title_of(figure_data, metric)),
          .caption =
              "The marker is the median, the bar the middle half, the line the middle 90%, and the ticks the "
              "extremes.",
          .data = text_of({{"metric", axis_of(figure_data, metric)}, {"series", series}}, -1)};
}

Figure cactus_chart(const FigureData& figure_data) {
  const Json series = series_of(figure_data, [&](std::size_t slot) {
    const std::vector<float> times = sorted_numbers(figure_data.values(slot, core::time_metric));
    const std::size_t points = std::min<std::size_t>(times.size(), 200);
    Json curve;
    for (std::size_t i = 0; i < points; ++i) {
      const std::size_t rank = i * (times.size() - 1) / std::max<std::size_t>(points - 1, 1);
      curve["x"].push_back(rank + 1);
      curve["y"].push_back(times[rank]);
    }
    return curve;
  });
  return {.title = "Queries solved within a time",
          .caption =
              "Each variant's queries, from its quickest to its slowest. Lower is better, and queries that "
              "failed or were not asked end a curve early.",
          .wide = series.size() > curves_in_a_panel,
          .data = text_of({{"metric", axis_of(figure_data, core::time_metric)},
                           {"across", "queries solved, of " + with_commas(figure_data.queries().size())},
                           {"total", figure_data.queries().size()},
                           {"series", series}},
                          -1)};
}

Figure scatter_chart(const FigureData& figure_data, core::MetricId metric) {
  constexpr double most_points = 4000;
  const std::size_t rival = rival_slot(figure_data);
  const std::vector<float>& across = figure_data.values(figure_data.baseline_slot(), metric);
  const std::vector<float>& up = figure_data.values(rival, metric);
  const store::Aggregate& aggregate = figure_data.aggregates()[rival];
  const store::PairCounts& counts = aggregate.ratio(metric).counts();
  const std::uint64_t unpaired = across.size() - counts.pairs();
  if (counts.in_mean() == 0)
    throw NothingToDraw("the two variants have no query with this measurement in common");

  Json data{{"metric", axis_of(figure_data, metric)},
            {"across", figure_data.baseline_slot()},
            {"up", rival},
            {"below", counts.below},
            {"ties", counts.ties},
            {"above", counts.above},
            {"missing", unpaired},
            {"points", Json::array()}};
  // Failures are sampled apart from the rest, so that a rare one is still drawn. JSON has them as null.
  const auto pairs = static_cast<double>(across.size() - unpaired);
  Random random(1);
  for (std::size_t i = 0; i < across.size(); ++i) {
    const bool missing = std::isnan(across[i]) || std::isnan(up[i]);
    if (random.chance(most_points / (missing ? 10 * static_cast<double>(unpaired) : pairs))) {
      data["points"].push_back({across[i], up[i]});
    }
  }
  return {
      .title = fmt::format("{}, query by query", title_of(figure_data, metric)),
      .caption = fmt::format(
          "A point {} the diagonal is a query on which {} beat {}.{}{}",
          figure_data.overall().metrics()[metric].better == core::Metric::Better::lower ? "below" : "above",
          figure_data.name_at(rival), figure_data.name_at(figure_data.baseline_slot()),
          unpaired > 0 ? " Crosses on the edges are queries that failed, were not asked or were not measured."
                       : "",
          pairs > most_points ? " The points are a sample; the counts are of all queries." : ""),
      .data = text_of(data, -1)};
}

Figure speedup_chart(const FigureData& figure_data) {
  rival_slot(figure_data);  // Throws if there is nothing to compare.
  const Json series = series_of(figure_data, [&](std::size_t slot) {
    const store::Aggregate& aggregate = figure_data.aggregates()[slot];
    const std::optional<double> mean = aggregate.speed_up();
    if (!mean) return Json();
    const store::Interval range = aggregate.speed_up_interval().value_or(store::Interval{*mean, *mean});
    const std::uint64_t queries = aggregate.ratio(store::speed_metric).counts().in_mean();
    const bool is_partial = queries < figure_data.queries().size() && slot != figure_data.baseline_slot();
    return Json{{"mean", *mean},
                {"low", range.low},
                {"high", range.high},
                {"text", ratio_text(*mean) + "×" + (is_partial ? " on " + with_commas(queries) : "")}};
  });
  store::Notes notes{"The geometric mean over the queries that both passed, with its 95% interval."};
  if (figure_data.overall().ranking_time() != core::time_metric) notes.emplace_back(store::total_time_note);
  note_pairs(notes, figure_data.overall(), store::speed_metric, "speed-up");
  note_intervals(notes, figure_data.overall(), store::speed_metric);
  return {.title = "Speed-up",
          .caption = fmt::format("{}", fmt::join(notes, " ")),
          .data = text_of({{"baseline", figure_data.baseline_slot()}, {"series", series}}, -1)};
}

}  // namespace starbench::views
