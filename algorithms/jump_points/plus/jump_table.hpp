#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/domain/step_distance.hpp"
#include "algorithms/jump_points/scanner.hpp"
#include "algorithms/support/prefetch.hpp"

namespace starbench::jump_points {

/// What a Scanner finds from every jump point, for each way of arriving there. A departure is the place of a
/// list of jumps, and each jump holds the departure from its end: one list leads straight to the next.
///
/// It is built only for a fixed map. A change alters the list of every jump point that can see it, and on
/// open ground scanning those again costs more than the lists save.
class JumpTable {
 public:
  struct Entry {
    PackedCell cell = 0;
    Departure departure = 0;
    /// The cell's `number`.
    std::uint32_t number = 0;
    /// The steps of each kind, which take half the room of their cost.
    std::uint16_t straights = 0;
    std::uint16_t diagonals = 0;
  };

  JumpTable(const Grid& grid, const BitRows& rows, const BranchTable& branches, Pruning pruning);

  /// How many cells are jump points for some arrival.
  std::uint32_t size() const { return static_cast<std::uint32_t>(departures_.size()); }
  /// Those cells are numbered from 0, tile by tile, so near ones have near numbers. Any other gets `size()`.
  std::uint32_t number(Point cell) const;

  /// `cell` must be a jump point for that arrival.
  Departure departure(Point cell, Heading arrival) const { return departures_[number(cell)][arrival]; }
  const Entry* list(Departure departure) const { return lists_.data() + departure; }
  std::span<const Entry> entries(Departure departure) const {
    return {list(departure) + 1, list(departure)->cell};
  }

  /// The entry for a jump that a Scanner found from `origin`.
  Entry entry(Point origin, Jump jump) const { return linked(unlinked(origin, jump)); }
  /// Its `arrival` is the departure from its end.
  Jump jump(Entry entry) const {
    return {entry.cell, entry.departure, entry.straights * straight_ + entry.diagonals * diagonal_};
  }

  std::size_t bytes() const { return bytes_of(tiles_, departures_, lists_); }

 private:
  struct Tile {
    TileCells jump_points;
    std::uint32_t first_number;
  };

  /// Until the list that it leads to has a place, an entry holds its heading of arrival as its departure.
  static Entry unlinked(Point origin, Jump jump);
  Entry linked(Entry entry) const;
  void add_lists(Point cell, Headings arrivals, Scanner& scanner);

  Cost straight_;
  Cost diagonal_;
  std::size_t tiles_in_row_;
  std::vector<Tile> tiles_;
  /// By a cell's number and the heading of arrival.
  std::vector<std::array<Departure, 8>> departures_;
  /// Each list follows an entry whose `cell` is its length.
  std::vector<Entry> lists_;
};

/// Finds jumps in a JumpTable. Only the start, which may be any cell, is scanned.
class TableReader {
 public:
  using Entry = JumpTable::Entry;

  TableReader(const Grid& grid, const BitRows& rows, const BranchTable& branches, const JumpTable& table)
      : table_(table), scanner_(grid, rows, &branches, Pruning::none) {}

  /// The table's numbers are a perfect hash, but for the start and the goal, which may share the last.
  LabelIndex make_index() const { return LabelIndex::of_fixed_size(table_.size() + 2); }
  std::size_t home(const LabelIndex& /*index*/, Point cell) const { return table_.number(cell); }
  static std::size_t home(const LabelIndex& /*index*/, Entry entry, Jump /*jump*/) { return entry.number; }

  Jump jump(PackedCell /*origin*/, Entry entry) const { return table_.jump(entry); }
  Departure departure(Jump jump) const {
    // Most lists end within four entries, which may lie in two cache lines.
    prefetch_line(table_.list(jump.arrival));
    prefetch_line(table_.list(jump.arrival) + 3);
    return jump.arrival;
  }

  std::span<const Entry> from(Point /*cell*/, Departure departure) const { return table_.entries(departure); }
  std::span<const Entry> from_start(Point cell);

 private:
  const JumpTable& table_;
  Scanner scanner_;
  std::array<Entry, most_jumps> first_entries_{};
};

}  // namespace starbench::jump_points
