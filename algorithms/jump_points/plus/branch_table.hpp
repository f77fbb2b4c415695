#pragma once

#include <span>

#include "algorithms/jump_points/bit_rows.hpp"

namespace starbench::jump_points {

/// For each cell and each sweep through it, whether the left and the right branch end at a jump point. Nine
/// in ten end in a wall, and with this a sweep goes straight to the others, as in Rabin's JPS+ (Game AI Pro
/// 2). A change reaches only along the rows and columns that it touches, and only as far as the next stop.
class BranchTable {
 public:
  /// Even the branches of the shortest sweep are worth looking up.
  static constexpr std::uint32_t shortest_sweep = 0;

  BranchTable(const Grid& grid, const BitRows& rows);
  void repair(const Grid& grid, std::span<const Point> changed);

  /// As BranchFilter::candidates, but exact.
  std::uint64_t candidates(Point origin, Heading sweep, std::uint32_t first, std::uint64_t branches) const {
    return bits_.window(rows_.layout(sweep).bit(origin) + 2 * std::int64_t{first}) & branches;
  }

  /// Laid out as the sweeps' rows are. A cell's even bit is for its left branch, and its odd bit for the
  /// right.
  const BitString& bits() const { return bits_; }
  std::size_t bytes() const { return bits_.bytes(); }

 private:
  /// Corrects the runs that lead to these cells of a tile, by the heading of each.
  void correct(const Grid& grid, Point corner, const CellsByHeading& cells);
  void correct_run(Point last, Heading branch);

  const BitRows& rows_;
  Headings branches_ = 0;
  BitString bits_;
};

}  // namespace starbench::jump_points
