#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/support/parsing/csv_reader.hpp"
#include "harness/support/parsing/yaml.hpp"

namespace starbench::input {

/// Where an edge list has what. Columns count from 0.
struct EdgeColumns {
  std::size_t from = 0;
  std::size_t to = 1;
  /// Without one, each edge weighs 1.
  std::optional<std::size_t> weight;
  /// No row may be longer.
  std::size_t count = 0;
  /// The first line that may hold an edge.
  std::size_t first_line = 0;
  /// Says which they are.
  std::string note;
};

/// Finds them by `chosen`, an instance's `columns` if it has that, and otherwise by their usual names. Throws
/// InputError, with the key that answers it, if that is not enough.
EdgeColumns find_edge_columns(CsvReader table, const Yaml* chosen, std::optional<bool> header);

/// Whether one of the first rows has the usual names for an edge's ends.
bool has_edge_header(CsvReader table);

/// The column with the first of these names that the row has, ignoring case and punctuation. Throws
/// InputError if two have that name.
std::optional<std::size_t> find_column(const CsvReader& header,
                                       std::span<const std::string_view> plain_names);

/// Titles and comments may stand above a header, but no more than this many.
inline constexpr int most_title_rows = 100;

}  // namespace starbench::input
