#include "harness/views/tables/table_formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/support/markup.hpp"
#include "harness/support/mathematics.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"
#include "harness/views/tables/columns.hpp"

namespace starbench::views {
namespace {

/// A number or a heading. Its few signs are ours, and are spelled so that any TeX engine sets them.
std::string latex_number(std::string_view text) {
  std::string spelled = latex_text(text);
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [sign, command] : {Spelling{"×", "$\\times$"}, {"µ", "$\\mu$"}, {"–", "--"}}) {
    for (std::size_t at = 0; (at = spelled.find(sign, at)) != std::string::npos;)
      spelled.replace(at, sign.size(), command);
  }
  return spelled;
}

std::string latex_line(const Table& table, const Table::Line& line) {
  std::vector<std::string> cells;
  for (std::size_t i = 0; i < line.cells.size(); ++i) {
    const Table::Column& column = table.columns[i];
    const bool repeats = column.names_scope && !line.opens_scope;
    cells.push_back(repeats                 ? ""
                    : line.cells[i].is_math ? set_mathematics(line.cells[i].text, latex_text, "$", "$")
                    : column.is_text() && line.cells[i].text != no_value.text
                        ? latex_text(line.cells[i].text)
                        : latex_number(line.cells[i].text));
  }
  return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

}  // namespace

std::string markdown_table(const Table& table) {
  std::vector<std::vector<std::string>> lines(table.lines.size() + 2);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    std::vector<std::string> cells{markdown_text(table.columns[i].heading), "---"};
    for (const Table::Line& line : table.lines) cells.push_back(markdown_text(line.cells[i].text));
    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, display_width(cell));
    const bool left = table.columns[i].is_text();
    cells[1] = std::string(width - 1, '-') + (left ? '-' : ':');
    for (std::size_t j = 0; j < cells.size(); ++j) {
      const std::string padding(width - display_width(cells[j]), ' ');
      lines[j].push_back(left ? cells[j] + padding : padding + cells[j]);
    }
  }
  std::string text = table.warning.empty() ? "" : fmt::format("**{}.**\n\n", table.warning);
  for (const auto& line : lines) text += fmt::format("| {} |\n", fmt::join(line, " | "));
  text += '\n';
  for (const std::string& note : table.notes) text += markdown_text(note) + '\n';
  return text;
}

std::string csv_table(const Table& table) {
  std::vector<std::string> fields;
  for (const Table::Column& column : table.columns) {
    for (const std::string& field : column.fields) fields.push_back(csv_text(field));
    if (!column.is_text()) continue;
    fields.push_back(column.key);
    std::ranges::replace(fields.back(), '-', '_');
  }
  std::string text = fmt::format("{}\n", fmt::join(fields, ","));
  for (const Table::Line& line : table.lines) {
    fields.clear();
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      const Table::Cell& cell = line.cells[i];
      if (table.columns[i].is_text())
        fields.push_back(cell.text == no_value.text && table.columns[i].names_scope ? ""
                                                                                    : csv_text(cell.text));
      for (std::size_t j = 0; j < table.columns[i].fields.size(); ++j) {
        fields.push_back(cell.values.empty() ? "" : fmt::format("{}", cell.values[j]));
      }
    }
    text += fmt::format("{}\n", fmt::join(fields, ","));
  }
  return text;
}

std::string latex_table(const Table& table) {
  constexpr std::size_t lines_on_a_page = 45;
  const bool is_long = table.lines.size() > lines_on_a_page;
  const std::string_view environment = is_long ? "longtable" : "tabular";
  std::string text = fmt::format("% Needs \\usepackage{{booktabs{}}}.\n", is_long ? ",longtable" : "");
  for (const std::string& note : table.notes) text += fmt::format("% {}\n", printable(note));

  std::string alignment;
  std::vector<std::string> headings;
  for (const Table::Column& column : table.columns) {
    alignment += column.is_text() ? 'l' : 'r';
    headings.push_back(latex_number(column.heading));
  }
  text += fmt::format("\\begin{{{}}}{{@{{}}{}@{{}}}}\n\\toprule\n{} \\\\\n\\midrule\n{}", environment,
                      alignment, fmt::join(headings, " & "), is_long ? "\\endhead\n" : "");
  for (const Table::Line& line : table.lines) {
    if (line.opens_scope && &line != &table.lines.front()) text += "\\addlinespace\n";
    text += latex_line(table, line);
  }
  text += "\\bottomrule\n";
  if (!table.warning.empty()) {
    text +=
        fmt::format("\\multicolumn{{{}}}{{@{{}}l}}{{\\emph{{{}.}}}} \\\\\n", alignment.size(), table.warning);
  }
  return text + fmt::format("\\end{{{}}}\n", environment);
}

}  // namespace starbench::views
