#include "harness/views/report/report_tables.hpp"

#include <fmt/format.h>

#include "harness/store/statistics/coverage_notes.hpp"
#include "harness/support/packing.hpp"
#include "harness/support/text.hpp"
#include "harness/views/tables/table_notes.hpp"

namespace starbench::views {
namespace {

/// The usual columns of the whole run, with each compared metric's own after its mean.
std::vector<std::string> report_columns(const ReportStatistics& statistics) {
  const store::Breakdown& whole = *statistics.levels().front();
  std::vector<std::string> keys{"guarantee", "queries"};
  const auto add = [&keys](const std::string& key) {
    if (std::ranges::count(keys, key) == 0) keys.push_back(key);
  };
  for (const std::string& key : default_column_keys(whole)) {
    add(key);
    if (key == "in-speed-up" && whole.scopes().front().map_hashes.size() > 1) add("maps");
    for (const core::MetricId metric : store::AllPairs::metrics) {
      if (key != column_key(whole, metric)) continue;
      for (const Json& comparing : comparison_keys(whole, metric)) add(comparing);
    }
  }
  for (const std::string& key : default_column_keys(*statistics.levels().back())) {
    if (key.starts_with("break-even")) add(key);
  }
  return keys;
}

/// `[text, values...]`. There may be a million, which is too many to make a Json of each.
void append_cell(std::string& json, const Table::Column& column, const Table::Cell& cell) {
  json += '[';
  json += column.is_text() ? text_of(printable(cell.text), -1) : '"' + cell.text + '"';
  const std::vector<double> values = cell.rank ? std::vector{*cell.rank} : cell.values;
  for (const double value : values) {
    if (std::isinf(value)) {
      json += ",1e999";  // JSON has no infinity, but this number is read as one.
    } else {
      // Counts are shown, so they keep every digit. Other values only place and sort their texts.
      fmt::format_to(std::back_inserter(json), ",{:.{}g}", value, value == std::floor(value) ? 17 : 6);
    }
  }
  json += "],";
}

/// For each level, an object with each column's `heading`, whether it `is_text`, and its `cells` by line.
std::string packed_columns(const ReportStatistics& statistics, const std::vector<std::string>& keys) {
  std::string json = "[";
  const auto close = [&json](std::string_view brackets) {
    if (json.ends_with(',')) json.pop_back();
    json += brackets;
  };
  for (const store::Breakdown* level : statistics.levels()) {
    const Table table = make_table(*level, keys);
    json += '{';
    for (std::size_t i = table.columns.size() - keys.size(); i < table.columns.size(); ++i) {
      const Table::Column& column = table.columns[i];
      json += fmt::format(R"({}:{{"heading":{},"is_text":{},"cells":[)", text_of(column.key, -1),
                          text_of(printable(column.heading), -1), column.is_text());
      for (const Table::Line& line : table.lines) append_cell(json, column, line.cells[i]);
      close("]},");
    }
    close("},");
  }
  close("]");
  return packed_bytes(json);
}

}  // namespace

Json comparison_keys(const store::Breakdown& whole, core::MetricId metric) {
  if (whole.selection().variants.size() < 2 || std::ranges::count(store::AllPairs::metrics, metric) == 0)
    return nullptr;
  const std::string key = column_key(whole, metric);
  const bool is_time = metric == whole.ranking_time();
  return {{"ratio", is_time ? "speed-up" : key + "-ratio"},
          {"interval", is_time ? "speed-up-interval" : key + "-interval"},
          {"wins", key + "-wins"}};
}

ReportTables::ReportTables(const ReportStatistics& statistics)
    : statistics_(statistics), keys_(report_columns(statistics)) {
  for (ColumnKind& kind : column_kinds(*statistics.levels().front())) {
    if (std::ranges::count(keys_, kind.column.key) == 0) continue;
    if (kind.needs_baseline()) {
      comparing_keys_.push_back(kind.column.key);
    } else {
      own_.push_back(std::move(kind));
    }
  }
}

std::string ReportTables::packed_own_columns() const {
  std::vector<std::string> keys;
  for (const ColumnKind& kind : own_) keys.push_back(kind.column.key);
  return packed_columns(statistics_, keys);
}

std::string ReportTables::packed_comparisons() const { return packed_columns(statistics_, comparing_keys_); }

std::vector<std::string> ReportTables::notes(const store::Breakdown& scope) const {
  store::Notes notes = table_notes(scope, own_);
  if (!comparing_keys_.empty()) notes.push_back(store::interval_note(scope));
  return notes;
}

}  // namespace starbench::views
