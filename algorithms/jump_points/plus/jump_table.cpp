#include "algorithms/jump_points/plus/jump_table.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <limits>

#include "algorithms/support/cancellation.hpp"

namespace starbench::jump_points {

JumpTable::JumpTable(const Grid& grid, const BitRows& rows, const BranchTable& branches, Pruning pruning)
    : straight_(StepDistance(grid).straight()),
      diagonal_(StepDistance(grid).diagonal()),
      tiles_in_row_((grid.width() - 1) / tile_side + 1) {
  Scanner scanner(grid, rows, &branches, pruning);
  for_each_square(grid, tile_side, [&](Point corner) {
    const CellsByHeading jump_points = rows.jump_points_in(corner);
    tiles_.push_back({for_any_heading(jump_points), size()});
    for (TileCells rest = for_any_heading(jump_points); rest != 0; rest &= rest - 1) {
      const std::int32_t bit = std::countr_zero(rest);
      add_lists(tile_cell(corner, bit), headings_of(jump_points, bit), scanner);
    }
  });
  departures_.shrink_to_fit();
  lists_.shrink_to_fit();

  for (auto entry = lists_.begin(); entry != lists_.end();) {
    for (std::uint32_t rest = (entry++)->cell; rest > 0; --rest, ++entry) *entry = linked(*entry);
  }
}

std::uint32_t JumpTable::number(Point cell) const {
  const Tile& tile = tiles_[cell.y / tile_side * tiles_in_row_ + cell.x / tile_side];
  const TileCells here = TileCells{1} << (cell.y % tile_side * tile_side + cell.x % tile_side);
  return (tile.jump_points & here) == 0 ? size()
                                        : tile.first_number + std::popcount(tile.jump_points & (here - 1));
}

// With 4 moves, StepDistance counts a step along each axis as one diagonal.
JumpTable::Entry JumpTable::unlinked(Point origin, Jump jump) {
  const std::int32_t dx = std::abs(unpack(jump.cell).x - origin.x);
  const std::int32_t dy = std::abs(unpack(jump.cell).y - origin.y);
  return {.cell = jump.cell,
          .departure = jump.arrival,
          .straights = static_cast<std::uint16_t>(std::abs(dx - dy)),
          .diagonals = static_cast<std::uint16_t>(std::min(dx, dy))};
}

JumpTable::Entry JumpTable::linked(Entry entry) const {
  entry.number = number(unpack(entry.cell));
  assert(entry.number < size());
  entry.departure = departures_[entry.number][entry.departure];
  return entry;
}

void JumpTable::add_lists(Point cell, Headings arrivals, Scanner& scanner) {
  departures_.emplace_back();
  Fans listed = ~Fans{0};
  Departure place = 0;
  for (Headings rest = arrivals; rest != 0; rest &= rest - 1) {
    throw_if_cancelled();
    const Heading arrival = first_of(rest);
    // Without pruning, all of a cell's arrivals share a list.
    if (const Fans followed = scanner.departure(cell, arrival); followed != listed) {
      if (lists_.size() >= std::numeric_limits<Departure>::max()) {
        throw Inapplicable("this map has too many jumps for jps-plus to store; use jps");
      }
      listed = followed;
      place = static_cast<Departure>(lists_.size());
      const std::span<const Jump> jumps = scanner.jumps_from(cell, followed);
      lists_.push_back({.cell = static_cast<std::uint32_t>(jumps.size())});
      for (const Jump jump : jumps) lists_.push_back(unlinked(cell, jump));
    }
    departures_.back()[arrival] = place;
  }
}

std::span<const JumpTable::Entry> TableReader::from_start(Point cell) {
  const std::span<const Jump> jumps = scanner_.jumps_from(cell, scanner_.departure(cell, no_heading));
  std::ranges::transform(jumps, first_entries_.begin(), [&](Jump jump) { return table_.entry(cell, jump); });
  return {first_entries_.data(), jumps.size()};
}

}  // namespace starbench::jump_points
