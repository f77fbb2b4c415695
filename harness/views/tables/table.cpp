#include "harness/views/tables/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/store/statistics/break_even.hpp"
#include "harness/store/statistics/time_sources.hpp"
#include "harness/views/tables/selection.hpp"
#include "harness/views/tables/table_notes.hpp"

namespace starbench::views {
namespace {

using store::Breakdown;

std::vector<Table::Cell> amount_cells(const std::vector<std::optional<double>>& amounts, bool are_counts,
                                      Table::Column& column) {
  double smallest = HUGE_VAL;
  double largest = 0;
  for (const std::optional<double>& amount : amounts) {
    const double size = std::abs(amount.value_or(0));
    if (size > 0) smallest = std::min(smallest, size);
    largest = std::max(largest, size);
  }
  double unit = 1;
  int decimals = smallest < 100 ? 1 : 0;
  if (!are_counts && smallest < 10)
    decimals = std::min(2 - static_cast<int>(std::floor(std::log10(smallest))), 12);
  if (column.fields.front().ends_with("_ns")) {
    constexpr std::array<std::string_view, 3> units{"µs", "ms", "s"};
    const int prefix = largest >= 1e11 ? 2 : largest >= 1e8 || (largest > 0 && smallest >= 1e6) ? 1 : 0;
    column.heading += fmt::format(" ({})", units[prefix]);
    unit = std::pow(1000, prefix + 1);
    decimals = smallest < unit / 10 ? 3 : smallest < unit * 10 ? 2 : smallest < unit * 100 ? 1 : 0;
  }
  std::vector<Table::Cell> cells;
  cells.reserve(amounts.size());
  for (const std::optional<double>& amount : amounts) {
    cells.push_back(amount ? Table::Cell{fixed_text(*amount / unit, decimals), {*amount}} : no_value);
  }
  return cells;
}

void add_column(Table& table, const Breakdown& breakdown, const ColumnKind& kind) {
  table.columns.push_back(kind.column);
  std::vector<Table::Cell> cells;
  std::vector<std::optional<double>> amounts;
  for (const store::Scope& scope : breakdown.scopes()) {
    for (const store::Aggregate& aggregate : scope.aggregates) {
      if (kind.amount) {
        amounts.push_back(kind.amount(aggregate));
      } else if (kind.cell_among_rivals) {
        cells.push_back(kind.cell_among_rivals(scope, &aggregate - scope.aggregates.data()));
      } else {
        const bool needs_rival =
            kind.shows == ColumnKind::Shows::interval || kind.shows == ColumnKind::Shows::wins;
        const bool is_baseline = &aggregate == &scope.aggregates[breakdown.baseline_slot()];
        cells.push_back(needs_rival && is_baseline ? no_value : kind.cell(aggregate));
      }
    }
  }
  if (kind.amount)
    cells = amount_cells(amounts, breakdown.metrics()[kind.metric].unit == core::Metric::Unit::count,
                         table.columns.back());
  for (std::size_t i = 0; i < cells.size(); ++i) table.lines[i].cells.push_back(std::move(cells[i]));
}

Table::Cell bucket_cell(std::optional<std::int32_t> bucket) {
  return bucket ? Table::Cell{std::to_string(*bucket), {static_cast<double>(*bucket)}} : no_value;
}

bool shows_time(const ColumnKind& kind, const Breakdown& breakdown) {
  return kind.shows == ColumnKind::Shows::other
             ? kind.column.key == "preprocessing"
             : breakdown.metrics()[kind.metric].unit == core::Metric::Unit::nanoseconds;
}

bool has_break_even(const store::Scope& scope) {
  for (std::size_t slot = 0; slot < scope.aggregates.size(); ++slot) {
    if (break_even(scope, slot)) return true;
  }
  return false;
}

void add_time_sources(Table& table, const Breakdown& breakdown) {
  const store::TimeSources sources = time_sources(breakdown.record(), breakdown.selection());
  table.warning += (table.warning.empty() || sources.warning.empty() ? "" : ". ") + sources.warning;
  table.notes.insert(table.notes.end(), sources.notes.begin(), sources.notes.end());
}

}  // namespace

std::string ratio_text(double value) {
  if (!(value > 1e-15 && value < 1e15)) return fmt::format("{:.3g}", value);
  const double rounded = std::stod(fmt::format("{:.2e}", value));
  return fixed_text(value, std::max(0, 2 - static_cast<int>(std::floor(std::log10(rounded)))));
}

std::vector<std::string> column_keys(const Breakdown& breakdown, std::string_view list) {
  std::vector<std::string> listed;
  std::vector<std::string> names;
  std::vector<std::string> keys_by_name;
  for (const ColumnKind& kind : column_kinds(breakdown)) {
    if (kind.is_listed) listed.push_back(kind.column.key);
    for (const std::string& name :
         std::set{kind.column.key, kind.alias.empty() ? kind.column.key : kind.alias}) {
      names.push_back(name);
      keys_by_name.push_back(kind.column.key);
    }
  }
  if (list == "all") return listed;
  std::vector<std::string> keys;
  for (const std::uint32_t index : indexes_in(names, list, "column")) keys.push_back(keys_by_name[index]);
  return keys;
}

std::vector<std::string> default_column_keys(const Breakdown& breakdown) {
  constexpr std::size_t most_metrics = 4;
  const auto any = [&](auto holds) {
    return std::ranges::any_of(breakdown.scopes(), [&](const store::Scope& scope) {
      return std::ranges::any_of(scope.aggregates, holds);
    });
  };
  using One = const store::Aggregate&;
  std::set<std::set<std::string>> open_lists;
  for (const store::Scope& scope : breakdown.scopes()) {
    for (One one : scope.aggregates) {
      if (!one.open_lists.empty()) open_lists.emplace(one.open_lists.begin(), one.open_lists.end());
    }
  }
  const bool compares = breakdown.selection().variants.size() > 1;
  // A LaTeX table's notes are only comments, so what its numbers rest on needs columns.
  const bool is_partial = any([](One one) { return one.tally.passed() < one.tally.valid_queries(); });
  std::vector<std::string> keys{"guarantee"};
  if (open_lists.size() > 1) keys.emplace_back("open-list");
  if (any([](One one) { return one.tally.failed > 0; })) keys.emplace_back("failed");
  if (any([](One one) { return one.tally.count(core::Status::not_run) > 0; })) keys.emplace_back("not-run");
  if (any([](One one) { return one.tally.count(core::Status::skipped) > 0; })) keys.emplace_back("skipped");
  keys.insert(keys.end(), {"optimal", "worst-ratio"});
  if (is_partial) keys.emplace_back("in-means");
  keys.emplace_back("expanded");
  std::size_t metrics = 0;
  std::vector<std::string> after_time;
  for (const core::MetricId id : breakdown.variants_metrics()) {
    if (breakdown.metrics()[id].is_of_changes) {
      after_time.push_back(column_key(breakdown, id));
    } else if (metrics++ < most_metrics) {
      keys.push_back(column_key(breakdown, id));
    }
  }
  // Even plain A* takes a moment to set up its moves, which is no preprocessing worth a column.
  if (any([](One one) {
        return one.preprocessing_ns.mean() > 100 * one.mean(core::time_metric).value_or(HUGE_VAL) + 1e6;
      })) {
    keys.emplace_back("preprocessing");
  }
  keys.emplace_back("time");
  keys.insert(keys.end(), after_time.begin(), after_time.end());
  if (any([](One one) { return one.tally.round_trips > 0; })) keys.emplace_back("round-trips");
  if (compares) keys.insert(keys.end(), {"speed-up", "speed-up-interval"});
  if (compares && is_partial) keys.emplace_back("in-speed-up");
  if (breakdown.by() != Breakdown::By::variant && std::ranges::any_of(breakdown.scopes(), has_break_even))
    keys.insert(keys.end(), {"break-even", "break-even-rival"});
  return keys;
}

Table make_table(const Breakdown& breakdown, const std::vector<std::string>& keys) {
  const std::vector<ColumnKind> kinds = column_kinds(breakdown);
  std::vector<ColumnKind> chosen;
  chosen.reserve(keys.size());
  for (const std::string& key : keys) {
    chosen.push_back(*std::ranges::find(kinds, key, [](const ColumnKind& kind) { return kind.column.key; }));
  }
  Table table{.warning = partial_run_warning(breakdown.record(), breakdown.queries()),
              .notes = table_notes(breakdown, chosen)};
  if (std::ranges::any_of(chosen, [&](const ColumnKind& kind) { return shows_time(kind, breakdown); }))
    add_time_sources(table, breakdown);
  const bool has_groups = breakdown.by() == Breakdown::By::group || breakdown.by() == Breakdown::By::map;
  if (has_groups) table.columns.push_back({"group", "Group", {}, true});
  if (breakdown.by() == Breakdown::By::map) table.columns.push_back({"map", "Map", {}, true});
  if (breakdown.by() == Breakdown::By::bucket)
    table.columns.push_back({"bucket", "Bucket", {"bucket"}, true});
  table.columns.push_back({"variant", "Variant"});
  for (const store::Scope& scope : breakdown.scopes()) {
    for (const store::Aggregate& aggregate : scope.aggregates) {
      Table::Line line{aggregate.variant, &aggregate == &scope.aggregates.front()};
      if (has_groups) line.cells.push_back({scope.group});
      if (breakdown.by() == Breakdown::By::map) line.cells.push_back({scope.map});
      if (breakdown.by() == Breakdown::By::bucket) line.cells.push_back(bucket_cell(scope.bucket));
      const store::RunRecord::VariantRecord& variant = breakdown.record().variants[aggregate.variant];
      line.cells.push_back({.text = variant.name, .is_math = variant.naming.is_math});
      table.lines.push_back(std::move(line));
    }
  }
  for (const ColumnKind& kind : chosen) add_column(table, breakdown, kind);
  return table;
}

}  // namespace starbench::views
