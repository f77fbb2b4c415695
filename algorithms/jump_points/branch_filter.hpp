#pragma once

#include <array>
#include <cstdint>

#include "algorithms/jump_points/bit_rows.hpp"

namespace starbench::jump_points {

/// A coarse copy of the straight bit rows, which rules out most branches of a long sweep without scanning
/// them. Each row is cut into *stretches*, and a stretch has two bits: the even one says that its first stop
/// is a wall, and the odd one that it holds a jump point. Neither says where.
///
/// The cuts run parallel to the sweep, so the stretches form *bands*, and the branches of every step of a
/// sweep cross the same bands. A band's bits lie in the order of the steps, so one load serves 29 branches.
/// For a sweep to the south-east and its branches to the east, with stretches of 4:
///
///     S a a b b b b c c c c      S  the sweep
///     . S a a b b b b c c c      a  its own band
///     . . S a a b b b b c c      b  the next band
///
/// It is built only for a fixed map. Keeping it up to date nearly doubled the cost of a change.
class BranchFilter {
 public:
  /// The branches of a shorter sweep are quicker to scan than to filter.
  static constexpr std::uint32_t shortest_sweep = 18;

  BranchFilter(const Grid& grid, const BitRows& rows);

  /// Of some branches of a sweep, all that end at a jump point and a few others. Bits 0 and 1 of `branches`
  /// stand for the left and the right one at step `first`, the next two for those a step later, and so on.
  std::uint64_t candidates(Point origin, Heading sweep, std::uint32_t first, std::uint64_t branches) const {
    Walk left(*this, bit(sides_[sweep][0], origin) + 2 * std::int64_t{first}, branches);
    Walk right(*this, bit(sides_[sweep][1], origin) + 2 * std::int64_t{first}, branches >> 1);
    // One loop serves both sides, since the end of each loop is a branch that cannot be predicted.
    do {
      left.enter_next_band(*this);
      right.enter_next_band(*this);
    } while ((left.running | right.running) != 0);
    return left.found >> left.shift | right.found >> right.shift << 1;
  }

  std::size_t bytes() const { return bits_.bytes(); }

 private:
  static constexpr std::int32_t stretch_size = 28;
  static_assert(2 * stretch_size <= BitRows::window_bits);

  /// The bands for the branches on one side of one sweep.
  struct Side {
    /// A cell's bit in band 0. A step of the sweep adds 2, and a step of a branch nothing.
    BitRows::Layout along;
    /// Divided by the size of a stretch, a cell's band. A step of a branch adds 1, and of the sweep nothing.
    BitRows::Layout across;
  };

  /// The branches on one side, as they cross the bands. Each has an even bit, `shift` places up, where a load
  /// from `byte` puts its stretch.
  struct Walk {
    Walk(const BranchFilter& filter, std::int64_t bit, std::uint64_t branches)
        : byte(bit >> 3),
          shift(bit & 7),
          running((branches & BitRows::wall_bits) << shift),
          // A stop in the sweep's own band may lie behind the sweep, so it ends no branch.
          found(running & filter.bits_.from_byte(byte) >> 1) {}

    void enter_next_band(const BranchFilter& filter) {
      const std::uint64_t band = filter.bits_.from_byte(byte += filter.band_bytes_);
      running &= ~band;  // These meet a wall first.
      found |= running & band >> 1;
      running &= ~(band >> 1);
    }

    std::int64_t byte;
    std::int64_t shift;
    std::uint64_t running;
    std::uint64_t found;
  };

  std::int64_t bit(const Side& side, Point cell) const {
    const std::int64_t band = static_cast<std::uint32_t>(side.across.bit(cell)) / stretch_size;
    return side.along.bit(cell) + band * 8 * band_bytes_;
  }
  void summarise(const Grid& grid, const BitRows& rows, Heading branch, const Side& side);

  /// By the sweep's heading: left, then right.
  std::array<std::array<Side, 2>, 8> sides_;
  std::int64_t band_bytes_;
  BitString bits_;
};

}  // namespace starbench::jump_points
