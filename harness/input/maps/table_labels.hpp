#pragma once

#include <optional>

#include "harness/support/parsing/csv_reader.hpp"

namespace starbench::input {

/// What stands above and beside the cells in a table of numbers.
struct TableLabels {
  /// Of its titles and column labels, or 0.
  std::size_t last_line = 0;
  /// The first column labels the rows.
  bool has_index = false;
};

/// `header` and `index` are what the user says of the first row and column. Throws InputError, with the key
/// that answers it, where labels cannot be told from cells.
TableLabels find_labels(CsvReader table, std::optional<bool> header, std::optional<bool> index);

/// 1 for TRUE and 0 for FALSE.
std::optional<double> truth_value(std::string_view field);

}  // namespace starbench::input
