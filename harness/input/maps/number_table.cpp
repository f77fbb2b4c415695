// A grid of numbers, as a spreadsheet, NumPy or pandas saves it.
#include <fmt/format.h>

#include <algorithm>

#include "harness/input/maps/formats.hpp"
#include "harness/input/maps/number_terrain.hpp"
#include "harness/input/maps/table_labels.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

double word_value(std::string_view field) {
  const std::optional<double> value = truth_value(field);
  if (!value) throw Refusal(excerpt(field) + " is not a number");
  return *value;
}

/// Empty fields are either cells, or margins and spacing round a full block of numbers. That is known only at
/// the end, so rows are kept whole until then.
class NumberRows {
 public:
  NumberRows(NumberTerrain terrain, std::size_t bytes) : terrain_(std::move(terrain)) {
    cells().reserve(bytes / 2 + 1);
  }

  void add(CsvReader& table, std::size_t first_column) {
    const std::span<const std::string_view> fields = table.fields();
    if (fields.size() == first_column) table.fail("this row has a label and no cells");
    Row row{.line = table.where().line, .offset = cells().size(), .length = fields.size() - first_column};
    cells().resize(row.offset + row.length);
    std::size_t filled = 0;
    for (std::size_t x = 0; x < row.length; ++x) {
      const std::string_view field = fields[first_column + x];
      if (field.empty()) continue;
      try {
        const std::optional<double> number = table.number(field);
        terrain_.set(row.offset + x, number ? *number : word_value(field));
      } catch (const Refusal& refusal) {
        table.fail(fmt::format("in column {}, {}", first_column + x + 1, refusal.what()));
      }
      if (filled++ == 0) row.begin = x;
      row.end = x + 1;
    }
    is_empty_.resize(cells().size());
    for (std::size_t x = 0; filled < row.length && x < row.length; ++x)
      is_empty_[row.offset + x] = fields[first_column + x].empty();
    row.is_full = filled == row.end - row.begin;
    checked_size(std::max<std::int64_t>(1, static_cast<std::int64_t>(row.end - row.begin)),
                 std::ssize(rows_) + 1, table.where());
    rows_.push_back(row);
  }

  bool empty() const { return rows_.empty(); }

  /// `spacer` is the first row that had nothing in it, if any did.
  SourcedMap finish(const MapFile& file, std::optional<Location> spacer) {
    const Row first = rows_.front();
    const auto lines_up = [&](const Row& row) {
      return row.is_full && row.begin == first.begin && row.end == first.end && row.end > 0;
    };
    std::vector<std::string> notes;
    std::size_t width = first.length;
    if (std::ranges::all_of(rows_, lines_up)) {
      width = first.end - first.begin;
      crop();
      if (first.begin > 0) notes.push_back(counted(first.begin, "empty column") + " before the map skipped");
      if (spacer) notes.push_back(fmt::format("empty rows skipped, from line {}", spacer->line));
    } else {
      notes.push_back(fill_empty_cells(file, spacer));
    }
    const GridSize size = checked_size(static_cast<std::int64_t>(width), std::ssize(rows_), {file.name()});
    SourcedMap map = std::move(terrain_).into_map(size, file.options);
    map.notes.insert(map.notes.begin(), notes.begin(), notes.end());
    return map;
  }

 private:
  struct Row {
    std::size_t line;
    /// Into `cells()`.
    std::size_t offset;
    std::size_t length;
    /// From its first number to just past its last.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// No field between those is empty.
    bool is_full = false;
  };

  CellCosts& cells() { return terrain_.cells(); }

  void crop() {
    cells().rearrange([this](auto& all) {
      auto kept = all.begin();
      for (const Row& row : rows_) {
        const auto first = all.begin() + row.offset + row.begin;
        const auto last = all.begin() + row.offset + row.end;
        kept = kept == first ? last : std::copy(first, last, kept);
      }
      all.erase(kept, all.end());
    });
  }

  /// Returns a note of what they were taken for.
  std::string fill_empty_cells(const MapFile& file, const std::optional<Location>& spacer) {
    for (const Row& row : rows_) {
      if (row.length == rows_.front().length) continue;
      throw InputError({file.name(), row.line},
                       fmt::format("this row has {}, but the first has {}", counted(row.length, "cell"),
                                   rows_.front().length));
    }
    const std::size_t first = std::find(is_empty_.begin(), is_empty_.end(), true) - is_empty_.begin();
    const std::size_t line = rows_.at(first / rows_.front().length).line;
    const std::optional<double> meaning = terrain_.multiplier_of_empty();
    if (!meaning) {
      throw InputError({file.name(), line},
                       "this row has an empty cell, which 'terrain:' gives no meaning; fill "
                       "it in, or add other: blocked");
    }
    if (spacer) {
      throw InputError(*spacer,
                       fmt::format("is this empty row part of the map, as the empty cell on line {} is? "
                                   "Fill it in if so, and otherwise delete it",
                                   line));
    }
    std::size_t count = 0;
    for (std::size_t i = first; i < cells().size(); ++i) {
      if (!is_empty_[i]) continue;
      cells().set(i, *meaning);
      ++count;
    }
    return fmt::format("{} read as {}", counted(count, "empty cell"), *meaning == 0 ? "blocked" : "open");
  }

  NumberTerrain terrain_;
  std::vector<Row> rows_;
  std::vector<bool> is_empty_;
};

SourcedMap read_number_table(const MapFile& file) {
  std::string bytes = file.bytes();
  CsvReader table(bytes, file.name());
  NumberTerrain terrain(
      file, ". If it is an edge list, name its columns instead, as in --columns from=A,to=B,weight=C");
  const TableLabels labels = find_labels(table, file.flag("header"), file.flag("index"));

  NumberRows rows(std::move(terrain), bytes.size());
  std::optional<Location> spacer;
  while (table.next()) {
    if (table.where().line <= labels.last_line || table.is_comment()) continue;
    if (table.fields().front().empty() && table.filled() == 0) {
      if (!spacer) spacer = table.where();
    } else {
      rows.add(table, labels.has_index ? 1 : 0);
    }
  }
  if (rows.empty()) throw InputError({file.name()}, "this has no row of numbers");
  table.check_decimal_marks();
  std::string().swap(bytes);  // The grid needs the room.

  SourcedMap map = rows.finish(file, spacer);
  if (labels.last_line > 0)
    map.notes.push_back(fmt::format("the map starts below the heading on line {}", labels.last_line));
  if (labels.has_index)
    map.notes.emplace_back("the first column labels the rows, and is not part of the map");
  return map;
}

}  // namespace

MapFormat number_table_format() {
  return {.name = "a table of numbers",
          .endings = {".csv", ".tsv"},
          .keys = {"cells", "terrain", "header", "index"},
          .read = read_number_table};
}

}  // namespace starbench::input
