#include "harness/store/statistics/summary_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "harness/store/statistics/break_even.hpp"
#include "harness/store/statistics/time_sources.hpp"
#include "harness/support/headed_table.hpp"
#include "harness/support/text.hpp"

namespace starbench::store {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t most_metric_columns = 6;

template <class Number, class Format>
std::string or_dash(std::optional<Number> value, Format format) {
  return value ? format(*value) : "-";
}

/// Rounded down, so that only all is 100%.
std::string share_text(double share) {
  return share == 1 ? "100%" : fmt::format("{:.1f}%", std::floor(share * 1000 + 1e-9) / 10);
}

/// Rounded up, so that only the optimum is 1.
std::string worst_cost_text(const Tally& tally) {
  const std::optional<double> worst = tally.cost_ratio.worst();
  if (!worst) return "-";
  if (std::isinf(*worst)) return "infinite";
  if (tally.count(core::Status::suboptimal) > 0) return guarantee_text({std::max(*worst, 1 + 1e-9)});
  return tally.count(core::Status::legal) > 0 ? fmt::format("{:.5g}x", std::ceil(*worst * 1e4 - 1e-6) / 1e4)
                                              : "1x";
}

std::string mean_text(const Breakdown& whole, const Aggregate& aggregate, core::MetricId id) {
  return or_dash(aggregate.mean(id),
                 [&](double mean) { return amount_text(mean, whole.metrics()[id].unit); });
}

std::string time_text(const Breakdown& whole, const Aggregate& aggregate) {
  if (!aggregate.mean(core::time_metric) && !aggregate.speed_up()) return "-";
  return mean_text(whole, aggregate, core::time_metric) + (aggregate.tally.untimed() > 0 ? "*" : "") +
         (aggregate.tally.disbelieved > 0 ? "!" : "") + (is_interpreted(whole, aggregate.variant) ? "~" : "");
}

std::string verdict_text(const Tally& tally) {
  if (tally.failed > 0) return paint(with_commas(tally.failed) + " FAILED", Colour::red);
  return tally.asked() == 0 && tally.valid_queries() > 0 ? "not asked" : paint("ok", Colour::green);
}

std::string key_text(const Notes& lines) {
  std::string text;
  for (const std::string& line : lines) text += paint(printable(line), Colour::dim) + '\n';
  return text.empty() ? text : text + '\n';
}

std::string speed_up_text(double factor) {
  if (factor < 0.001) return fmt::format("{:.2g}x", factor);
  return factor < 99.5 ? fmt::format("{:.{}f}x", factor,
                                     factor < 0.1     ? 3
                                     : factor < 9.995 ? 2
                                                      : 1)
                       : with_commas(std::llround(factor)) + "x";
}

bool open_lists_differ(const Summary& summary) {
  const std::vector<std::string>* seen = nullptr;
  for (const Summary::VariantSummary& variant : summary.variants) {
    if (variant.overall.open_lists.empty()) continue;
    if (seen != nullptr && *seen != variant.overall.open_lists) return true;
    seen = &variant.overall.open_lists;
  }
  return false;
}

Notes variants_key(const Breakdown& whole) {
  const std::vector<Aggregate>& all = whole.scopes().front().aggregates;
  Notes key{"Expansions and times are means a query."};
  if (all.size() > 1) {
    key[0] +=
        fmt::format(" Speed-up is the geometric mean against {}.",
                    whole.baseline_slot() == 0 ? "the first row" : whole.name_at(whole.baseline_slot()));
  }
  if (whole.ranking_time() != core::time_metric) key.emplace_back(total_time_note);
  if (std::ranges::any_of(all, [](const Aggregate& one) { return one.tally.untimed() > 0; })) {
    key.emplace_back("* The planner gave no time_ns, so this is the round trip.");
  }
  if (std::ranges::any_of(all, [](const Aggregate& one) { return one.tally.disbelieved > 0; })) {
    key.emplace_back(
        "! The planner's time_ns cannot be right, so this is the round trip. Is it in nanoseconds, and of "
        "the whole search?");
  }
  if (std::ranges::any_of(all, [&](const Aggregate& one) { return is_interpreted(whole, one.variant); })) {
    key.emplace_back("~ This time includes interpreting a formula.");
  }
  note_means(key, whole);
  note_gaps(key, whole, core::expanded_metric);
  note_pairs(key, whole, speed_metric, "speed-up");
  note_unasked(key, whole);
  note_legal(key, whole);
  std::ranges::copy(time_sources(whole.record(), whole.selection()).notes, std::back_inserter(key));
  return key;
}

std::string variants_table(const Summary& summary) {
  const Breakdown& whole = summary.whole;
  const bool several = summary.variants.size() > 1;
  const bool with_open_lists = open_lists_differ(summary);
  std::vector<Cells> rows{{"variant", "promise", "verdict", "optimal", "worst cost", "expanded", "time"}};
  if (several) rows[0].emplace_back("speed-up");
  if (with_open_lists) rows[0].emplace_back("open list");
  for (const Aggregate& one : whole.scopes().front().aggregates) {
    const Tally& tally = one.tally;
    const bool never_applies = tally.count(core::Status::skipped) == tally.rows;
    Cells& row = rows.emplace_back(
        Cells{printable(whole.name_at(one.variant)), never_applies ? "-" : guarantee_text(one.guarantee),
              verdict_text(tally), or_dash(tally.optimal_share(), share_text), worst_cost_text(tally),
              mean_text(whole, one, core::expanded_metric), time_text(whole, one)});
    if (several) row.push_back(or_dash(one.speed_up(), speed_up_text));
    if (with_open_lists) row.push_back(printable(fmt::format("{}", fmt::join(one.open_lists, ", "))));
  }
  return headed_table(std::move(rows), "lllrrrrrl") + key_text(variants_key(whole));
}

/// The means of the updates', the paths' and the planners' own metrics.
std::string metrics_table(const Summary& summary, const RunRecord& record) {
  const Breakdown& whole = summary.whole;
  const std::vector<Aggregate>& all = whole.scopes().front().aggregates;
  std::vector<core::MetricId> ids = whole.variants_metrics();
  if (ids.empty()) return "";
  if (whole.ranking_time() != core::time_metric) ids.insert(ids.begin(), core::time_metric);
  Notes key;
  note_break_evens(key, whole);
  if (ids.size() > most_metric_columns) {
    key.push_back(fmt::format("'table --columns all' shows {} more.", ids.size() - most_metric_columns));
    ids.resize(most_metric_columns);
  }
  std::vector<Cells> rows{{"mean a query"}};
  for (const core::MetricId id : ids) {
    const std::string unit = unit_text(whole, id);
    // A planner's own metric has its name for a title.
    const std::string_view title = whole.metrics()[id].title;
    rows[0].push_back((id < core::declared_metrics.size() ? lower_case(title) : printable(title)) +
                      (unit.empty() ? "" : " (" + unit + ")"));
    note_gaps(key, whole, id);
  }
  for (const Aggregate& one : all) {
    if (std::ranges::none_of(ids, [&](core::MetricId id) { return one.mean(id).has_value(); })) continue;
    Cells& row = rows.emplace_back(Cells{printable(record.variants[one.variant].name)});
    for (const core::MetricId id : ids) row.push_back(mean_text(whole, one, id));
  }
  return rows.size() > 1 ? headed_table(std::move(rows), 'l' + std::string(ids.size(), 'r')) + key_text(key)
                         : "";
}

std::string pay_off_text(const Summary::PayOff& pay_off, const RunRecord& record) {
  const std::string rival = printable(record.variants[pay_off.rival].name);
  if (!pay_off.queries) return fmt::format("never, against {}", rival);
  return fmt::format("after {} a map, against {}", counted(*pay_off.queries, "query", "queries"), rival);
}

std::string preprocessing_table(const Summary& summary, const RunRecord& record) {
  std::vector<Cells> rows{{"preprocessing", "time a map", "largest", "pays for itself"}};
  for (std::size_t i = 0; i < summary.variants.size(); ++i) {
    const Summary::VariantSummary& variant = summary.variants[i];
    const double time = variant.overall.preprocessing_ns.mean().value_or(0);
    const double bytes = variant.overall.preprocessing_bytes.worst().value_or(0);
    // An outside planner takes a few milliseconds only to read its map.
    const bool needs_little_to_show = variant.pay_off && record.variants[i].command.empty();
    if (time < least_notable_preprocessing_ns * (needs_little_to_show ? 1 : 20)) continue;
    rows.push_back({printable(record.variants[i].name), duration_text(time),
                    bytes > 0 ? bytes_text(bytes) : "-",
                    variant.pay_off ? pay_off_text(*variant.pay_off, record) : "-"});
  }
  const auto is_like_the_last = [&rows](const Cells& row) {
    return std::equal(row.begin() + 1, row.end(), rows.back().begin() + 1);
  };
  if (rows.size() > 2 && rows.size() > summary.variants.size() &&
      std::all_of(rows.begin() + 1, rows.end(), is_like_the_last)) {
    rows.resize(2);
    rows[1][0] = "every variant";
  }
  return rows.size() > 1 ? headed_table(std::move(rows), "lrrl") : "";
}

}  // namespace

std::string summary_tables(const Summary& summary, const RunRecord& record) {
  return variants_table(summary) + metrics_table(summary, record) + preprocessing_table(summary, record);
}

}  // namespace starbench::store
