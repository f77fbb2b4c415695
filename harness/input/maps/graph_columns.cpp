#include "harness/input/maps/graph_columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "harness/input/maps/named_graph.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

constexpr std::array<std::string_view, 6> usual_from_names{"from", "source",   "u",
                                                           "src",  "fromnode", "fromnodeid"};
constexpr std::array<std::string_view, 6> usual_to_names{"to", "target", "v", "dst", "tonode", "tonodeid"};

/// An instance's `columns`. Each is null if it is left to its usual names.
struct ChosenColumns {
  const Yaml* from = nullptr;
  const Yaml* to = nullptr;
  const Yaml* weight = nullptr;
};

std::optional<std::size_t> chosen_column(const CsvReader& header, const Yaml* chosen,
                                         std::span<const std::string_view> usual) {
  if (chosen == nullptr) return find_column(header, usual);
  const std::span<const std::string_view> row = header.fields();
  if (std::ranges::count(row, chosen->text()) == 1)
    return std::ranges::find(row, chosen->text()) - row.begin();
  const std::string plain = plain_column_name(chosen->text());
  return plain.empty() ? std::nullopt : find_column(header, std::array<std::string_view, 1>{plain});
}

std::optional<EdgeColumns> columns_by_name(const CsvReader& header, const ChosenColumns& chosen) {
  const std::optional<std::size_t> from = chosen_column(header, chosen.from, usual_from_names);
  const std::optional<std::size_t> to =
      from ? chosen_column(header, chosen.to, usual_to_names) : std::nullopt;
  if (!to) return std::nullopt;
  const std::span<const std::string_view> row = header.fields();
  EdgeColumns columns{.from = *from,
                      .to = *to,
                      .weight = chosen_column(header, chosen.weight, usual_weight_names),
                      .count = row.size(),
                      .first_line = header.where().line + 1};
  while (row[columns.count - 1].empty()) --columns.count;
  if (columns.weight) {
    columns.note = fmt::format("the weight is the column {}", excerpt(row[*columns.weight]));
    return columns;
  }
  std::vector<std::string> others;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i != *from && i != *to && !row[i].empty()) others.emplace_back(row[i]);
  }
  if (chosen.weight != nullptr && !chosen.weight->is("none")) {
    header.fail(fmt::format("there is no column {}; {}", excerpt(chosen.weight->text()),
                            suggest(chosen.weight->text(), others)));
  }
  if (chosen.weight == nullptr && !others.empty()) header.fail(ask_for_weight(others));
  columns.note = "no column is a weight, so each edge weighs 1";
  return columns;
}

[[noreturn]] void ask_for_columns(const CsvReader& table) {
  std::vector<std::string> shown;
  for (const std::string_view field : table.fields().first(std::min<std::size_t>(table.fields().size(), 30)))
    shown.push_back(excerpt(field));
  table.fail(fmt::format(
      "which columns hold an edge? This row has {}. Give their names, or their numbers from 1, in 'columns: "
      "{{from: A, to: B, weight: C}}' (as a flag, --columns from=A,to=B,weight=C)",
      fmt::join(shown, ", ")));
}

bool is_column_number(const Yaml* chosen) { return chosen != nullptr && number_in<int>(chosen->text()); }

/// `first` is at the first row that is no title.
EdgeColumns columns_by_number(CsvReader& first, const ChosenColumns& chosen, std::optional<bool> header) {
  const std::span<const std::string_view> row = first.fields();
  const auto is_number = [&](std::size_t column) { return first.number(row[column]).has_value(); };
  const auto numbered = [&](const Yaml* value) -> std::size_t {
    return value->whole_number(1, std::ssize(row)) - 1;
  };
  EdgeColumns columns{.count = row.size(), .first_line = first.where().line};
  while (row[columns.count - 1].empty()) --columns.count;

  if (is_column_number(chosen.from) && is_column_number(chosen.to)) {
    columns.from = numbered(chosen.from);
    columns.to = numbered(chosen.to);
    if (chosen.weight == nullptr && columns.count > 2) ask_for_columns(first);
    if (chosen.weight != nullptr && !chosen.weight->is("none")) columns.weight = numbered(chosen.weight);
    columns.count = row.size();
  } else if (chosen.from != nullptr || chosen.to != nullptr || chosen.weight != nullptr ||
             columns.count > 3) {
    ask_for_columns(first);
  } else if (columns.count == 3) {
    if (!is_number(2)) ask_for_columns(first);
    columns.weight = 2;
  }
  if (!header && !columns.weight && !(is_number(columns.from) && is_number(columns.to)))
    first.fail(
        "is this row a header or an edge? Add 'header: true' or 'header: false' (as a flag, --header true)");
  const bool has_header =
      header.value_or(columns.weight && !row[*columns.weight].empty() && !is_number(*columns.weight));
  if (has_header) ++columns.first_line;
  columns.note = fmt::format(
      "{}edges go from column {} to column {}, and {}", has_header ? "" : "there is no header; ",
      columns.from + 1, columns.to + 1,
      columns.weight ? fmt::format("the weight is column {}", *columns.weight + 1) : "each weighs 1");
  return columns;
}

}  // namespace

std::optional<std::size_t> find_column(const CsvReader& header,
                                       std::span<const std::string_view> plain_names) {
  std::vector<std::string> row;
  for (const std::string_view field : header.fields()) row.push_back(plain_column_name(field));
  for (const std::string_view name : plain_names) {
    const auto found = std::ranges::find(row, name);
    if (found == row.end()) continue;
    if (std::ranges::count(row, name) > 1)
      header.fail(fmt::format("two columns are named {}; rename one", excerpt(name)));
    return found - row.begin();
  }
  return std::nullopt;
}

bool has_edge_header(CsvReader table) {
  for (int row = 0; row < most_title_rows && table.next(); ++row) {
    if (table.filled() > 1 && table.number(table.fields().back())) return false;
    if (find_column(table, usual_from_names) && find_column(table, usual_to_names)) return true;
  }
  return false;
}

EdgeColumns find_edge_columns(CsvReader table, const Yaml* chosen, std::optional<bool> header) {
  ChosenColumns given;
  if (chosen != nullptr) {
    const Fields fields(*chosen, {"from", "to", "weight"});
    given = {fields.find("from"), fields.find("to"), fields.find("weight")};
  }
  const bool by_name = header != false && !(is_column_number(given.from) && is_column_number(given.to));
  std::optional<CsvReader> first;
  for (int row = 0; row < most_title_rows; ++row) {
    CsvReader before = table;
    if (!table.next()) break;
    if (table.filled() < 2) continue;
    if (!first && !table.is_comment()) first = std::move(before);
    // Below a row with a number in it, `u,v,3` is an edge and no header.
    const auto is_number = [&](std::string_view field) { return table.number(field).has_value(); };
    if (!table.is_comment() && chosen == nullptr && std::ranges::any_of(table.fields(), is_number)) break;
    if (const std::optional<EdgeColumns> columns = by_name ? columns_by_name(table, given) : std::nullopt) {
      if (columns->from == columns->to) ask_for_columns(table);
      return *columns;
    }
  }
  if (!first) throw InputError({table.where().file}, "this has no row of two columns or more, so no edge");
  first->next();
  return columns_by_number(*first, given, header);
}

}  // namespace starbench::input
