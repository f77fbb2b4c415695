#pragma once

#include <string>
#include <vector>

#include "harness/store/statistics/breakdown.hpp"
#include "harness/views/tables/parameters.hpp"

namespace starbench::views {

/// A table, in plain text that no format has escaped yet.
struct Table {
  struct Column {
    std::string key;
    std::string heading;
    /// What CSV calls the unrounded numbers of its cells. Empty for a column of text.
    std::vector<std::string> fields;
    /// It is the same all through a group, map or value, so LaTeX has it only on the first line.
    bool names_scope = false;

    bool is_text() const { return fields.empty(); }
  };
  struct Cell {
    std::string text;
    /// One for each of the column's fields, or none.
    std::vector<double> values;
    /// The user asked for what stands between dollar signs to be set as mathematics.
    bool is_math = false;
    /// What to sort a text by, where that is not the alphabet.
    std::optional<double> rank;
  };
  struct Line {
    std::uint32_t variant = 0;
    /// The first line of its group or map.
    bool opens_scope = false;
    std::vector<Cell> cells;
  };

  std::vector<Column> columns;
  std::vector<Line> lines;
  /// Empty unless the run is less than the whole experiment, or the times shown were not all taken alike.
  std::string warning;
  /// How the numbers were made, and what they leave out.
  std::vector<std::string> notes;
};

/// The columns that a comma list or `all` names. Throws InputError for one that the run does not have.
std::vector<std::string> column_keys(const store::Breakdown& breakdown, std::string_view list);

/// The usual columns, and those that this run should not be read without, such as its failures.
std::vector<std::string> default_column_keys(const store::Breakdown& breakdown);

Table make_table(const store::Breakdown& breakdown, const std::vector<std::string>& keys);

/// Sorts a table that has a line for each variant by one option or param, which becomes its first column.
Table by_parameter(Table table, const Parameters& parameters, const std::string& key);

/// Three significant digits, or the whole number if that is longer: `0.0123`, `1.00`, `1,235`.
std::string ratio_text(double value);

}  // namespace starbench::views
