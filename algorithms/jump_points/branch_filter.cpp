#include "algorithms/jump_points/branch_filter.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace starbench::jump_points {
namespace {

/// The count that rises by this much with x and with y, and whose least value on the grid is `least`.
BitRows::Layout counting(const Grid& grid, std::int32_t per_x, std::int32_t per_y, std::int64_t least = 0) {
  return {
      .origin = least - std::min(per_x, 0) * (grid.width() - 1) - std::min(per_y, 0) * (grid.height() - 1),
      .per_x = per_x,
      .per_y = per_y};
}

/// The two bits of a stretch, from those of its cells.
std::uint64_t summary_of(std::uint64_t stops) {
  const std::uint64_t first_stop = stops & -stops;
  return ((first_stop & BitRows::wall_bits) != 0 ? 1 : 0) | ((stops & ~BitRows::wall_bits) != 0 ? 2 : 0);
}

}  // namespace

BranchFilter::BranchFilter(const Grid& grid, const BitRows& rows) {
  const std::int64_t width = grid.width();
  const std::int64_t height = grid.height();
  const bool diagonal = grid.has_diagonals();
  // The margin keeps bands apart although each begins a stretch later than the last, and leaves room for the
  // stretch just off the map, which stops every branch that gets there.
  const std::int64_t band_size = (diagonal ? std::min(width, height) : width) + 4 * stretch_size;
  band_bytes_ = band_size / 4 + 1;
  const std::int64_t bands = (diagonal ? width + height : height) / stretch_size + 2;
  const std::int64_t side_bits = bands * 8 * band_bytes_ + 2 * std::max(width, height);

  const NeighbourRules& rules = rows.rules();
  // `candidates` reads on along one side until the other is done, so one side's worth is spare.
  bits_ = BitString::repeating((2 * std::popcount(rules.sweeps) + 1) * side_bits, BitRows::wall_bits);
  std::int64_t first_bit = 0;
  for (Headings rest = rules.sweeps; rest != 0; rest &= rest - 1) {
    const Heading sweep = first_of(rest);
    for (const std::int32_t turn : {-1, 1}) {
      const Heading branch = turned(sweep, turn * rules.branch_angle);
      Side& side = sides_[sweep][turn > 0 ? 1 : 0];
      side = {.along = counting(grid, 2 * turn * steps[branch].y, -2 * turn * steps[branch].x, first_bit),
              .across = counting(grid, -turn * steps[sweep].y, turn * steps[sweep].x)};
      summarise(grid, rows, branch, side);
      first_bit += side_bits;
    }
  }
}

void BranchFilter::summarise(const Grid& grid, const BitRows& rows, Heading branch, const Side& side) {
  const Point step = steps[branch];
  const std::int64_t row_size = step.x != 0 ? grid.width() : grid.height();
  Point first{step.x < 0 ? grid.width() - 1 : 0, step.y < 0 ? grid.height() - 1 : 0};
  for (; grid.contains(first); ++(step.x != 0 ? first.y : first.x)) {
    throw_if_cancelled();
    const std::int64_t row = rows.layout(branch).bit(first);
    std::int64_t place = bit(side, first);
    std::int64_t end = stretch_size - side.across.bit(first) % stretch_size;
    for (std::int64_t begin = 0; begin < row_size; begin = std::exchange(end, end + stretch_size)) {
      const std::uint64_t in_stretch = (std::uint64_t{1} << 2 * (std::min(end, row_size) - begin)) - 1;
      bits_.set_pair(place, summary_of(rows.window(row + 2 * begin) & in_stretch));
      place += 8 * band_bytes_;
    }
  }
}

}  // namespace starbench::jump_points
