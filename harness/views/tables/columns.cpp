#include "harness/views/tables/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "harness/store/statistics/break_even.hpp"
#include "harness/support/text.hpp"

namespace starbench::views {
namespace {

using Cell = Table::Cell;
using AggregateRef = const store::Aggregate&;
using Shows = ColumnKind::Shows;

Cell count_cell(std::uint64_t count) { return {with_commas(count), {static_cast<double>(count)}}; }

Cell ratio_cell(std::optional<double> ratio) {
  return ratio ? Cell{ratio_text(*ratio) + "×", {*ratio}} : no_value;
}

Cell interval_cell(std::optional<store::Interval> range) {
  if (!range) return no_value;
  // Two maps can give an interval of many powers of ten, whose digits would say nothing.
  const bool says_nothing = range->high > 1e4 * range->low;
  return {says_nothing ? "very wide" : ratio_text(range->low) + "–" + ratio_text(range->high),
          {range->low, range->high}};
}

Cell wins_cell(store::PairCounts counts, core::Metric::Better better) {
  if (counts.pairs() == 0) return no_value;
  if (better == core::Metric::Better::higher) std::swap(counts.below, counts.above);
  return {fmt::format("{}/{}/{}", counts.below, counts.ties, counts.above),
          {static_cast<double>(counts.below), static_cast<double>(counts.ties),
           static_cast<double>(counts.above)}};
}

/// Rounded down, as in the run's summary, so that only all is 100%.
Cell share_cell(std::optional<double> share) {
  return share ? Cell{fmt::format("{:.1f}%", std::floor(*share * 1000 + 1e-9) / 10), {*share}} : no_value;
}

/// Rounded up, so that a longer path than the optimum never shows as 1.
Cell cost_ratio_cell(std::optional<double> ratio, const store::Tally& tally) {
  if (!ratio) return no_value;
  if (std::isinf(*ratio)) return {"infinite", {*ratio}};
  const bool is_within_tolerance =
      tally.count(core::Status::suboptimal) + tally.count(core::Status::legal) == 0;
  const double rounded = std::max(std::ceil(*ratio * 1e4 - 1e-6) / 1e4, *ratio > 1 ? 1.0001 : 0);
  return {fmt::format("{:.4f}", is_within_tolerance ? 1 : rounded), {*ratio}};
}

ColumnKind count_column(const std::string& key, std::string heading,
                        std::uint64_t (*count)(const store::Tally&)) {
  std::string field = key;
  std::ranges::replace(field, '-', '_');
  return {{key, std::move(heading), {field}},
          [count](AggregateRef line) { return count_cell(count(line.tally)); }};
}

const std::vector<ColumnKind>& fixed_columns() {
  using T = const store::Tally&;
  constexpr core::MetricId time = core::time_metric;
  static const std::vector<ColumnKind> kinds{
      {{"guarantee", "Guarantee"},
       [](AggregateRef l) {
         return l.tally.rows > l.tally.count(core::Status::skipped)
                    ? Cell{.text = guarantee_text(l.guarantee), .rank = l.guarantee.factor}
                    : no_value;
       }},
      {{"open-list", "Open list"},
       [](AggregateRef l) { return Cell{fmt::format("{}", fmt::join(l.open_lists, ", "))}; }},
      count_column("queries", "Queries", [](T t) { return t.asked(); }),
      count_column("failed", "Failed", [](T t) { return t.failed; }),
      {{"optimal", "Optimal", {"optimal_share"}},
       [](AggregateRef l) { return share_cell(l.tally.optimal_share()); }},
      {{"mean-ratio", "Mean ratio", {"mean_cost_ratio"}},
       [](AggregateRef l) { return cost_ratio_cell(l.tally.cost_ratio.mean(), l.tally); }},
      {{"worst-ratio", "Worst ratio", {"worst_cost_ratio"}},
       [](AggregateRef l) { return cost_ratio_cell(l.tally.cost_ratio.worst(), l.tally); }},
      {{"preprocessing", "Preprocessing", {"mean_preprocessing_ns"}},
       {},
       [](AggregateRef l) { return l.preprocessing_ns.mean(); }},
      {{"median-time", "Median time", {"median_time_ns"}},
       {},
       [](AggregateRef l) { return l.shared.times().quantile(0.5); },
       Shows::mean,
       time},
      {{"p99-time", "99th percentile", {"p99_time_ns"}},
       {},
       [](AggregateRef l) { return l.shared.times().quantile(0.99); },
       Shows::mean,
       time},
      {{"speed-up", "Speed-up", {"speed_up"}},
       [](AggregateRef l) { return ratio_cell(l.speed_up()); },
       {},
       Shows::ratio,
       store::speed_metric},
      {{"speed-up-interval", "95% CI", {"speed_up_low", "speed_up_high"}},
       [](AggregateRef l) { return interval_cell(l.speed_up_interval()); },
       {},
       Shows::interval,
       store::speed_metric},
      {{"memory", "Memory", {"working_bytes"}},
       [](AggregateRef l) {
         const std::optional<double> bytes = l.working_bytes.worst();
         return bytes ? Cell{bytes_text(*bytes), {*bytes}} : no_value;
       }},
      count_column("not-run", "Not run", [](T t) { return t.count(core::Status::not_run); }),
      count_column("skipped", "Skipped", [](T t) { return t.count(core::Status::skipped); }),
      count_column("legal", "Legal", [](T t) { return t.count(core::Status::legal); }),
      count_column("round-trips", "Round trips", [](T t) { return t.round_trips; }),
      count_column("disbelieved", "Disbelieved", [](T t) { return t.disbelieved; }),
      {{"in-means", "In means", {"queries_in_means"}},
       [](AggregateRef l) { return count_cell(l.shared[time].count); }},
      {.column = {"maps", "Maps in CI", {"maps_in_speed_up"}},
       .cell = [](AggregateRef l) { return count_cell(l.ratio(store::speed_metric).maps()); },
       .counts_pairs = true},
      {.column = {"in-speed-up", "In speed-up", {"queries_in_speed_up"}},
       .cell = [](AggregateRef l) { return count_cell(l.ratio(store::speed_metric).counts().in_mean()); },
       .counts_pairs = true},
  };
  return kinds;
}

void add_metric_columns(std::vector<ColumnKind>& kinds, const store::Breakdown& breakdown,
                        core::MetricId id) {
  const core::Metric metric = breakdown.metrics()[id];
  const std::string key = column_key(breakdown, id);
  const std::string title(metric.title);
  const std::string name = id < core::declared_metrics.size() ? std::string(metric.name) : key;
  const std::string stem = id == core::time_metric ? "time" : name;
  const std::string unit = store::unit_text(breakdown, id);
  const bool is_expanded = id == core::expanded_metric;
  kinds.push_back(
      {.column = {key, unit.empty() ? title : fmt::format("{} ({})", title, unit), {"mean_" + name}},
       .amount = [id](AggregateRef l) { return l.mean(id); },
       .shows = Shows::mean,
       .metric = id,
       .alias = name,
       .is_listed = !store::MetricList::is_named(id) || breakdown.named_metrics().contains(id)});
  kinds.push_back({.column = {key + "-ratio", title + " ratio", {stem + "_ratio"}},
                   .cell = [id](AggregateRef l) { return ratio_cell(l.ratio(id).mean()); },
                   .shows = Shows::ratio,
                   .metric = id,
                   .alias = name + "-ratio",
                   .is_listed = is_expanded});
  kinds.push_back({.column = {key + "-interval", "95% CI", {stem + "_ratio_low", stem + "_ratio_high"}},
                   .cell = [id](AggregateRef l) { return interval_cell(l.ratio(id).interval()); },
                   .shows = Shows::interval,
                   .metric = id,
                   .alias = name + "-interval",
                   .is_listed = is_expanded});
  const char* const wins = metric.unit == core::Metric::Unit::nanoseconds ? "Faster / same / slower"
                           : is_expanded                                  ? "Fewer / same / more"
                                                                          : "Better / same / worse";
  kinds.push_back({.column = {key + "-wins", wins, {stem + "_wins", stem + "_ties", stem + "_losses"}},
                   .cell = [id, better = metric.better](
                               AggregateRef l) { return wins_cell(l.ratio(id).counts(), better); },
                   .shows = Shows::wins,
                   .metric = id,
                   .alias = name + "-wins",
                   .is_listed = is_expanded || id == core::time_metric});
}

/// They refer to the breakdown.
void add_break_even_columns(std::vector<ColumnKind>& kinds, const store::Breakdown& breakdown) {
  const bool has_changes = breakdown.ranking_time() != core::time_metric;
  const auto rate = [](const store::Scope& scope, std::size_t slot) {
    const std::optional<store::BreakEven> even = break_even(scope, slot);
    if (!even) return no_value;
    if (!even->rate) return Cell{"always pays", {HUGE_VAL}};
    return Cell{*even->rate > 0 ? ratio_text(*even->rate) : "never pays", {*even->rate}};
  };
  const auto rival = [&breakdown](const store::Scope& scope, std::size_t slot) {
    const std::optional<store::BreakEven> even = break_even(scope, slot);
    return Cell{even ? breakdown.name_at(even->rival) : ""};
  };
  kinds.push_back({.column = {"break-even", "Break-even rate", {"break_even_rate"}},
                   .is_listed = has_changes,
                   .cell_among_rivals = rate});
  kinds.push_back(
      {.column = {"break-even-rival", "Against"}, .is_listed = has_changes, .cell_among_rivals = rival});
}

}  // namespace

std::string fixed_text(double value, int decimals) {
  if (std::abs(value) >= 1e15) return fmt::format("{:.3g}", value);
  const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  return (value < 0 ? "-" : "") + with_commas(std::stoull(digits)) +
         digits.substr(std::min(digits.find('.'), digits.size()));
}

std::string column_key(const store::Breakdown& breakdown, core::MetricId id) {
  if (id == core::time_metric) return "time";
  std::string key(breakdown.metrics()[id].name);
  if (id < core::declared_metrics.size()) {
    std::ranges::replace(key, '_', '-');
    return key;
  }
  std::string as_rows_spell_it = key;
  std::ranges::replace(as_rows_spell_it, '-', '_');
  const bool is_declared_key = core::find_declared_metric(as_rows_spell_it).has_value();
  const bool is_taken =
      key == "all" || key == "cost_ratio" || key.starts_with("break-even") || is_declared_key ||
      key.ends_with("-ratio") || key.ends_with("-interval") || key.ends_with("-wins") ||
      std::ranges::any_of(fixed_columns(), [&](const ColumnKind& kind) {
        return kind.column.key == key || std::ranges::count(kind.column.fields, "mean_" + key) > 0;
      });
  return is_taken ? "own_" + key : key;
}

std::vector<ColumnKind> column_kinds(const store::Breakdown& breakdown) {
  std::vector<ColumnKind> kinds = fixed_columns();
  for (core::MetricId id = 0; id < breakdown.metrics().size(); ++id) add_metric_columns(kinds, breakdown, id);
  add_break_even_columns(kinds, breakdown);
  // Scripts may read the CSV's first columns by position.
  static const std::vector<std::string> first{
      "guarantee",         "open-list",     "queries",     "failed",   "optimal",        "mean-ratio",
      "worst-ratio",       "generated",     "peak-open",   "expanded", "expanded-ratio", "expanded-interval",
      "expanded-wins",     "preprocessing", "median-time", "p99-time", "time",           "speed-up",
      "speed-up-interval", "time-wins"};
  std::ranges::stable_sort(kinds, {},
                           [](const ColumnKind& kind) { return std::ranges::find(first, kind.column.key); });
  return kinds;
}

}  // namespace starbench::views
