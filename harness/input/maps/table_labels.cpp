#include "harness/input/maps/table_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

/// The fields of one row or one column.
class Strip {
 public:
  void add(CsvReader& table, std::string_view field) {
    texts_.emplace_back(field);
    const std::optional<double> number = table.number(field);
    numbers_.push_back(number ? number : truth_value(field));
  }
  std::size_t size() const { return texts_.size(); }
  const std::string& text(std::size_t i) const { return texts_[i]; }
  bool is_number(std::size_t i) const { return numbers_[i].has_value(); }

  /// Whether it is words that all differ. A word that repeats is more likely a cell typed as a letter.
  bool is_words() const {
    std::set<std::string_view> words;
    for (std::size_t i = 0; i < size(); ++i) {
      if (is_number(i) || (!texts_[i].empty() && !words.insert(texts_[i]).second)) return false;
    }
    return !words.empty();
  }

  /// Whether it goes 0, 1, 2 or 1, 2, 3 from the field `first` to its end.
  bool counts_from(std::size_t first) const {
    if (first >= size() || (numbers_[first] != 0 && numbers_[first] != 1)) return false;
    for (std::size_t i = first + 1; i < size(); ++i) {
      if (numbers_[i] != numbers_[i - 1].value_or(0) + 1) return false;
    }
    return true;
  }

  /// A short count, such as 0, 1 or 1, 2, 3, is too common among cells to be doubted.
  bool may_be_numbering() const { return counts_from(0) && size() >= (numbers_[0] == 0 ? 3 : 4); }

 private:
  std::vector<std::string> texts_;
  std::vector<std::optional<double>> numbers_;
};

Strip row_of(CsvReader& table) {
  Strip row;
  for (const std::string_view field : table.fields()) row.add(table, field);
  return row;
}

bool next_filled_row(CsvReader& table) {
  while (table.next()) {
    if (table.filled() > 0 && !table.is_comment()) return true;
  }
  return false;
}

/// The top of the first column, from the table's current row.
Strip first_column(CsvReader table) {
  constexpr std::size_t sampled_rows = 16;
  Strip column;
  do {
    column.add(table, table.fields().front());
  } while (column.size() < sampled_rows && next_filled_row(table));
  return column;
}

bool names_an_index(std::string_view heading) {
  const std::set<std::string> names{"", "index", "id", "row", "y", "yx", "no", "unnamed0"};
  return names.contains(plain_column_name(heading));
}

[[noreturn]] void ask_if_labels(const CsvReader& table, std::string_view strip, std::string_view key) {
  table.fail(fmt::format(
      "the first {0} counts up: is it labels or cells? Add '{1}: true' for labels or '{1}: false' for cells "
      "(as a flag, --{1} true)",
      strip, key));
}

}  // namespace

std::optional<double> truth_value(std::string_view field) {
  if (field == "TRUE" || field == "True" || field == "true") return 1;
  if (field == "FALSE" || field == "False" || field == "false") return 0;
  return std::nullopt;
}

TableLabels find_labels(CsvReader table, std::optional<bool> header, std::optional<bool> index) {
  TableLabels labels;
  Strip heading;
  Strip row;
  for (;; heading = row, labels.last_line = table.where().line) {
    if (!next_filled_row(table)) return labels;
    row = row_of(table);
    if (!row.is_words()) break;
  }

  // Words above the numbers are the header if they span them, and otherwise a title.
  const auto spans = [&](const Strip& strip) {
    return strip.size() == row.size() && !strip.text(strip.size() - 1).empty();
  };
  if (!spans(heading)) {
    heading = {};
    CsvReader below = table;
    if (next_filled_row(below)) {
      // pandas leaves the corner empty, and numbers both ways from there.
      const bool has_corner = !row.is_number(0) && row.counts_from(1) && first_column(below).counts_from(0);
      if (!header && !has_corner && row.may_be_numbering()) ask_if_labels(table, "row", "header");
      if (header.value_or(has_corner && index != false)) {
        heading = row;
        labels.last_line = table.where().line;
        table = below;
      }
    }
  }

  const Strip column = first_column(table);
  const bool is_headed_as_index = heading.size() > 0 &&
                                  (names_an_index(heading.text(0)) || heading.counts_from(1)) &&
                                  !heading.is_number(0);
  const bool is_index = (is_headed_as_index && column.counts_from(0)) ||
                        (column.is_words() && column.size() > 1 && !column.text(1).empty());
  if (!index && !is_index && column.may_be_numbering()) ask_if_labels(table, "column", "index");
  if (!index && !is_index && is_headed_as_index && column.is_number(0)) {
    table.fail(
        "is the first column labels or cells? Add 'index: true' for labels or 'index: false' for cells");
  }
  labels.has_index = index.value_or(is_index);
  return labels;
}

}  // namespace starbench::input
