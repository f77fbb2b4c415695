#include "algorithms/jump_points/branch_filter.hpp"

#include <gtest/gtest.h>

#include <bit>

#include "algorithms/jump_points/plus/branch_table.hpp"
#include "tests/jump_points/trial.hpp"

namespace starbench::jump_trials {
namespace {

using namespace jump_points;

struct Tally {
  /// Branches that end at a jump point, but that the filter rules out.
  std::int64_t missed = 0;
  std::int64_t ending_in_walls = 0;
  /// Of those, the ones that it lets through.
  std::int64_t let_through = 0;
};

/// Holds the filter against the exact table, on every sweep from every open cell.
Tally filter_every_sweep(const Grid& grid) {
  constexpr std::uint32_t steps_at_once = BitRows::window_bits / 2;
  const BitRows rows(grid);
  const BranchTable table(grid, rows);
  const BranchFilter filter(grid, rows);
  Tally tally;
  for (const Point cell : open_cells(grid)) {
    for (Headings sweeps = rows.rules().sweeps; sweeps != 0; sweeps &= sweeps - 1) {
      const Heading sweep = first_of(sweeps);
      const std::uint32_t length = rows.scan(rows.layout(sweep).bit(cell)).distance();
      for (std::uint32_t first = 0; first < length; first += steps_at_once) {
        const std::uint64_t all = (std::uint64_t{1} << 2 * std::min(length - first, steps_at_once)) - 1;
        const std::uint64_t exact = table.candidates(cell, sweep, first, all);
        const std::uint64_t candidates = filter.candidates(cell, sweep, first, all);
        tally.missed += std::popcount(exact & ~candidates);
        tally.ending_in_walls += std::popcount(all & ~exact);
        tally.let_through += std::popcount(candidates & ~exact);
      }
    }
  }
  return tally;
}

Grid speckled(Random& random, Point size, Moves moves, int one_wall_in) {
  Cells cells(size.x * size.y);
  for (std::uint8_t& cell : cells) cell = random.below(one_wall_in) != 0;
  return {size.x, size.y, cells, {moves}};
}

TEST(BranchFilter, KeepsEveryBranchThatEndsAtAJumpPoint) {
  Random random(1);
  for (const Moves moves : square_moves) {
    for (const Point size : {Point{1, 1}, {28, 29}, {56, 57}, {500, 3}, {3, 500}, {230, 40}, {40, 230}}) {
      for (const int one_wall_in : {4, 40, 1000})
        EXPECT_EQ(filter_every_sweep(speckled(random, size, moves, one_wall_in)).missed, 0);
    }
  }
}

TEST(BranchFilter, RulesOutMostOthersOnOpenGround) {
  Random random(2);
  for (const Moves moves : square_moves) {
    const Tally tally = filter_every_sweep(speckled(random, {160, 150}, moves, 1000));
    EXPECT_LT(10 * tally.let_through, tally.ending_in_walls);
  }
}

}  // namespace
}  // namespace starbench::jump_trials
