#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/domain/grid.hpp"
#include "algorithms/jump_points/neighbour_rules.hpp"
#include "algorithms/support/bit_string.hpp"

namespace starbench::jump_points {

/// Where a scan ended.
struct Stop {
  /// How many bits on from where it began.
  std::uint32_t bits;

  /// Steps to the jump point, or else to the first cell that cannot be entered.
  std::uint32_t distance() const { return bits / 2; }
  bool at_jump_point() const { return bits % 2 != 0; }
};

/// The grid as rows of bits along each heading, so that every scan reads upward through consecutive bits.
/// A cell has two bits a heading, side by side, and both depend on its 3x3 block alone. The even one says
/// that a step that way cannot enter it, and the odd one that it is a jump point for that step. So the lowest
/// set bit of one load tells both where a scan stops and why.
class BitRows {
 public:
  /// A sweep reaches a jump point or a wall within this many steps, which bounds the work of an expansion.
  static constexpr std::int32_t longest_sweep = 128;
  /// A window that starts at an even bit has one more that is certain, so it holds whole cells.
  static constexpr std::uint32_t window_bits = BitString::window_size + 1;
  static constexpr std::uint64_t wall_bits = 0x5555'5555'5555'5555;

  /// Maps cells to bits for one heading. A cell is named by its even bit, so one step that way adds 2.
  struct Layout {
    std::int64_t origin = 0;
    std::int64_t per_x = 0;
    std::int64_t per_y = 0;
    std::int64_t bit(Point cell) const { return origin + across(cell); }
    std::int64_t across(Point offset) const { return offset.x * per_x + offset.y * per_y; }
  };

  struct RepairedTile {
    Point corner;
    /// Those that had a bit flipped.
    CellsByHeading cells{};
  };

  explicit BitRows(const Grid& grid);
  void repair(const Grid& grid, std::span<const Point> changed);
  /// For tables that are built on these rows to follow.
  std::span<const RepairedTile> last_repair() const { return last_repair_; }
  bool operator==(const BitRows& other) const;

  const NeighbourRules& rules() const { return *rules_; }
  const Layout& layout(Heading heading) const { return layouts_[heading]; }
  std::uint64_t window(std::int64_t bit) const { return stops_.window(bit); }
  bool is_stop(std::int64_t bit) const { return (stops_.window(bit) & 3) != 0; }
  std::int64_t size() const { return size_; }
  /// A cell counts once for each heading that makes it one.
  std::size_t jump_point_count() const { return jump_point_count_; }

  /// By arrival, in the tile with this upper left corner.
  CellsByHeading jump_points_in(Point corner) const { return marks_in(corner).jump_points; }

  Block block_around(Point cell) const {
    const std::int64_t byte = cell.y * open_row_bytes_ + (cell.x >> 3);
    const auto row = [&](std::int64_t y) {
      return open_.from_byte(byte + y * open_row_bytes_) >> (cell.x & 7) & 7;
    };
    return row(0) + 8 * (row(1) + 8 * row(2));
  }

  /// Scans from the cell at `bit` to the next jump point or wall.
  Stop scan(std::int64_t bit) const {
    const std::uint64_t near = stops_.window(bit + 2);
    if (near == 0) [[unlikely]]
      return scan_far(bit);
    return {2 + static_cast<std::uint32_t>(std::countr_zero(near))};
  }

  void prefetch(std::int64_t bit) const { stops_.prefetch(bit); }

  /// How many steps can be taken from `cell` before a wall.
  std::int32_t reach(Point cell, Heading heading) const {
    const std::int64_t next = layouts_[heading].bit(cell) + 2;
    for (std::uint32_t clear = 0;; clear += window_bits) {
      const std::uint64_t walls = stops_.window(next + clear) & wall_bits;
      if (walls != 0) return static_cast<std::int32_t>(clear + std::countr_zero(walls)) / 2;
    }
  }

  std::size_t bytes() const {
    return open_.bytes() + stops_.bytes() + stop_words_.bytes() + bytes_of(last_repair_);
  }

 private:
  /// By heading, the cells of a tile that such a step may enter, and those that are then jump points.
  struct Marks {
    CellsByHeading entered{};
    CellsByHeading jump_points{};
  };

  void lay_out(std::int64_t width, std::int64_t height);
  std::int64_t open_bit(Point cell) const { return (cell.y + 1) * 8 * open_row_bytes_ + cell.x + 1; }
  /// Copies a square of cells into `open_`, as far as it is on the map.
  void copy_cells(const Grid& grid, Point corner, std::int32_t side);
  Marks marks_in(Point corner) const;
  /// Brings a tile's bits from `before` to `after`, and tells `touched` of each place where one flips.
  template <class Touched>
  void rewrite(Point corner, const Marks& before, const Marks& after, Touched touched);
  void summarise(std::int64_t word);

  /// As `scan`, by way of `stop_words_`.
  Stop scan_far(std::int64_t bit) const {
    const std::int64_t first = bit + 2;
    std::int64_t word = first >> 6;
    // The first word counts only for its stops from `first` on.
    const std::uint64_t near = stops_.word(word) & ~std::uint64_t{0} << (first & 63);
    std::uint64_t words = (stop_words_.window(word) & ~std::uint64_t{1}) | (near != 0 ? 1 : 0);
    while (words == 0) [[unlikely]] words = stop_words_.window(word += BitString::window_size);
    word += std::countr_zero(words);
    const std::uint64_t stops = stops_.word(word) & (near != 0 ? near : ~std::uint64_t{0});
    return {static_cast<std::uint32_t>(64 * word + std::countr_zero(stops) - bit)};
  }

  const NeighbourRules* rules_;
  std::array<Layout, 8> layouts_;
  std::int32_t width_;
  std::int64_t size_ = 0;
  BitString stops_;
  /// A bit for each 64 of those, set if any of them is, so that long scans stay short.
  BitString stop_words_;
  std::size_t jump_point_count_ = 0;
  std::int64_t open_row_bytes_;
  /// The open cells, inside a blocked border, with rows to spare for a tile that hangs over the bottom.
  BitString open_;
  std::vector<RepairedTile> last_repair_;
};

}  // namespace starbench::jump_points
