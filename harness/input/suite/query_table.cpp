#include "harness/input/suite/query_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/input/maps/graph_columns.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

using Words = std::vector<std::string_view>;

/// The columns of the start's fields, and then of the goal's.
using QueryColumns = std::vector<std::size_t>;

std::optional<std::size_t> find_query_column(const CsvReader& header, const Words& ends, const Words& parts) {
  std::vector<std::string> names;
  for (const std::string_view end : ends) {
    for (const std::string_view part : parts)
      names.insert(names.end(), {fmt::format("{}{}", end, part), fmt::format("{}{}", part, end)});
  }
  return find_column(header, Words(names.begin(), names.end()));
}

/// Each is nothing where the header has no usual name for it.
std::vector<std::optional<std::size_t>> named_query_columns(const CsvReader& header,
                                                            std::size_t columns_per_end) {
  const Words starts{"start", "from", "source", "src", "origin", "u", "s"};
  const Words goals{"goal", "to", "target", "dst", "destination", "dest", "end", "v", "g", "t"};
  const std::vector<Words> parts = columns_per_end == 1
                                       ? std::vector<Words>{{"", "node", "id"}}
                                       : std::vector<Words>{{"x", "col", "column", "c"}, {"y", "row", "r"}};
  std::vector<std::optional<std::size_t>> columns;
  for (const Words& ends : {starts, goals}) {
    for (const Words& part : parts) columns.push_back(find_query_column(header, ends, part));
  }
  return columns;
}

/// Whether a field could be part of an end, and so is no column's name.
bool is_query_value(CsvReader& table, std::string_view field, const SourcedMap& map) {
  if (table.number(field)) return true;
  if (map.columns_per_end > 1) return false;
  try {
    map.layers.front()->read_end(Yaml::of_text("", std::string(field)));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

[[noreturn]] void ask_for_query_columns(const CsvReader& table, const SourcedMap& map) {
  table.fail(fmt::format("which columns hold a query? Give it just {}, or a header with those names",
                         map.columns_per_end == 1 ? "the two columns start and goal"
                                                  : "the four columns start_x, start_y, goal_x and goal_y"));
}

/// The filled columns of the table's row, in order.
QueryColumns columns_in_order(const CsvReader& table, const SourcedMap& map) {
  QueryColumns columns;
  for (std::size_t i = 0; i < table.fields().size(); ++i) {
    if (!table.fields()[i].empty()) columns.push_back(i);
  }
  if (columns.size() != 2 * map.columns_per_end) ask_for_query_columns(table, map);
  return columns;
}

QueryColumns columns_under(const CsvReader& header, const SourcedMap& map) {
  const std::vector<std::optional<std::size_t>> named = named_query_columns(header, map.columns_per_end);
  QueryColumns columns;
  for (const std::optional<std::size_t> column : named) {
    if (column) columns.push_back(*column);
  }
  if (columns.size() == named.size()) return columns;

  // Other names, such as x1 and y1, go by their order, unless some name speaks against it.
  columns = columns_in_order(header, map);
  for (std::size_t i = 0; i < named.size(); ++i) {
    if (named[i].value_or(columns[i]) != columns[i]) ask_for_query_columns(header, map);
  }
  const std::string first = plain_column_name(header.fields()[columns.front()]);
  const bool is_row_first = first.starts_with('y') || first.ends_with('y') || first.starts_with('r') ||
                            first.find("row") != std::string::npos || first.starts_with('i');
  if (map.columns_per_end > 1 && is_row_first) ask_for_query_columns(header, map);
  return columns;
}

Yaml end_in_row(CsvReader& table, std::span<const std::size_t> columns, const std::string& label) {
  std::vector<Yaml> parts;
  for (const std::size_t column : columns) {
    const std::string_view field = column < table.fields().size() ? table.fields()[column] : "";
    if (field.empty()) table.fail(fmt::format("this row lacks its {}, in column {}", label, column + 1));
    const std::optional<double> number = columns.size() > 1 ? table.number(field) : std::nullopt;
    parts.push_back(
        Yaml::of_text_at(label, number ? fmt::format("{}", *number) : std::string(field), table.where()));
  }
  return parts.size() == 1 ? parts.front() : Yaml::of_text_or_tuple(label, "", std::move(parts));
}

}  // namespace

void for_each_query_row(std::string_view bytes, const std::string& file, const SourcedMap& map,
                        const std::function<void(const Yaml& start, const Yaml& goal)>& take) {
  CsvReader table(bytes, file);
  QueryColumns columns;
  std::size_t width = 0;
  std::int64_t count = 0;
  while (table.next()) {
    const std::span<const std::string_view> row = table.fields();
    if (table.filled() == 0 || (table.is_comment() && table.filled() == 1)) continue;
    if (columns.empty()) {
      const auto is_value = [&](std::string_view field) { return is_query_value(table, field, map); };
      const bool is_words = table.is_comment() || std::ranges::none_of(row, is_value);
      if (is_words && table.filled() < 2 * map.columns_per_end) continue;  // A title.
      width = row.size();
      columns = is_words ? columns_under(table, map) : columns_in_order(table, map);
      if (is_words) continue;
    }
    if (row.size() > width && !std::ranges::all_of(row.subspan(width), &std::string_view::empty))
      table.fail(fmt::format("this row has {}, but the first has {}", counted(row.size(), "column"), width));
    if (++count > max_queries)
      table.fail(fmt::format("this is past the limit of {} queries", with_commas(max_queries)));
    const Yaml start = end_in_row(table, std::span(columns).first(map.columns_per_end), "start");
    take(start, end_in_row(table, std::span(columns).last(map.columns_per_end), "goal"));
  }
  if (count == 0) throw InputError({file}, "this has no row with a start and a goal");
  table.check_decimal_marks();
}

}  // namespace starbench::input
