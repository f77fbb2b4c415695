#pragma once

#include <functional>
#include <optional>

#include "harness/views/tables/table.hpp"

namespace starbench::views {

/// A kind of column. Most hold one amount, which is given one unit and one number of decimals all the way
/// down; the others make their own cells.
struct ColumnKind {
  enum class Shows : std::uint8_t { other, mean, ratio, interval, wins };

  Table::Column column;
  std::function<Table::Cell(const store::Aggregate&)> cell;
  std::function<std::optional<double>(const store::Aggregate&)> amount;
  /// What it shows of `metric`, which decides the notes that it needs.
  Shows shows = Shows::other;
  core::MetricId metric = 0;
  /// Another key for it: its metric's name as rows spell it.
  std::string alias;
  /// Part of `--columns all`.
  bool is_listed = true;
  /// It counts the queries or maps that a comparison rests on.
  bool counts_pairs = false;
  /// In place of `cell`, for one that takes the other variants in. It gets a variant's slot in its scope.
  std::function<Table::Cell(const store::Scope&, std::size_t)> cell_among_rivals;

  bool needs_baseline() const { return counts_pairs || (shows != Shows::other && shows != Shows::mean); }
};

inline const Table::Cell no_value{"–"};

/// Every column that can follow the names of a line, for this run's metrics.
std::vector<ColumnKind> column_kinds(const store::Breakdown& breakdown);

/// The key of the column of a metric's means.
std::string column_key(const store::Breakdown& breakdown, core::MetricId id);

/// With thousands apart.
std::string fixed_text(double value, int decimals);

}  // namespace starbench::views
