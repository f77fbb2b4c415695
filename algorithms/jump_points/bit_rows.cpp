#include "algorithms/jump_points/bit_rows.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

namespace starbench::jump_points {
namespace {

/// Every corner of a slanted wall would sweep past all the later ones. So in these columns a sweep also ends
/// at another heading's jump point. A prime, so as not to keep step with a regular pattern of walls.
constexpr std::int32_t corner_columns = 11;

/// A tile's cells in every `period`-th column, counted from 1.
TileCells in_every_column(std::int32_t period, Point corner) {
  assert(period >= tile_side);
  return in_columns(1U << std::min(period - 1 - corner.x % period, tile_side));
}

}  // namespace

BitRows::BitRows(const Grid& grid)
    : rules_(&NeighbourRules::of(grid.moves())),
      width_(grid.width()),
      open_row_bytes_((grid.width() + 2) / 8 + 1),
      open_(8 * open_row_bytes_ * (grid.height() + 2 + tile_side), false) {
  for_each_square(grid, BitString::window_size,
                  [&](Point corner) { copy_cells(grid, corner, BitString::window_size); });

  lay_out(grid.width(), grid.height());
  stops_ = BitString::repeating(size_, wall_bits);
  stop_words_ = BitString(size_ / 64 + 1, true);
  for_each_square(grid, tile_side,
                  [&](Point corner) { rewrite(corner, {}, marks_in(corner), [](std::int64_t) {}); });
  for (std::int64_t word = 0; word <= size_ / 64; ++word) summarise(word);
}

// A cell's bits depend on its 3x3 block, so the changes in a 6x6 square reach no further than one tile.
void BitRows::repair(const Grid& grid, std::span<const Point> changed) {
  constexpr std::int32_t side = tile_side - 2;
  last_repair_.clear();
  for (const Point cell : changed) {
    if (open_[open_bit(cell)] == (grid.cells()[grid.node(cell)] != 0)) continue;
    const Point square{cell.x - cell.x % side, cell.y - cell.y % side};
    const Point corner{std::max(square.x - 1, 0), std::max(square.y - 1, 0)};
    const Marks before = marks_in(corner);
    copy_cells(grid, square, side);
    const Marks after = marks_in(corner);
    rewrite(corner, before, after, [&](std::int64_t bit) { summarise(bit >> 6); });
    RepairedTile& tile = last_repair_.emplace_back(RepairedTile{.corner = corner});
    for (Heading heading = 0; heading < steps.size(); ++heading) {
      tile.cells[heading] = (before.entered[heading] ^ after.entered[heading]) |
                            (before.jump_points[heading] ^ after.jump_points[heading]);
    }
  }
}

bool BitRows::operator==(const BitRows& other) const {
  return open_ == other.open_ && stops_ == other.stops_ && stop_words_ == other.stop_words_ &&
         jump_point_count_ == other.jump_point_count_;
}

// Rows need no gaps between them: the first cell of each cannot be entered, so it ends the row before.
void BitRows::lay_out(std::int64_t width, std::int64_t height) {
  for (Heading heading = 0; heading < steps.size(); ++heading) {
    const std::int64_t dx = steps[heading].x;
    const std::int64_t dy = steps[heading].y;
    // Rows are numbered by x dy - y dx, which a step leaves alone. Diagonal ones run along the shorter side.
    const bool along_x = dy == 0 || (dx != 0 && width < height);
    const std::int64_t row_size = along_x ? width : height;
    Layout& layout = layouts_[heading];
    layout.per_x = 2 * (dy * row_size + (along_x ? dx : 0));
    layout.per_y = 2 * (-dx * row_size + (along_x ? 0 : dy));
    const std::int64_t span_x = layout.per_x * (width - 1);
    const std::int64_t span_y = layout.per_y * (height - 1);
    layout.origin = size_ - std::min<std::int64_t>(span_x, 0) - std::min<std::int64_t>(span_y, 0);
    size_ += std::abs(span_x) + std::abs(span_y) + 2;
  }
}

void BitRows::copy_cells(const Grid& grid, Point corner, std::int32_t side) {
  const std::int32_t count = std::min(side, grid.width() - corner.x);
  for (Point first = corner; first.y < std::min(corner.y + side, grid.height()); ++first.y) {
    const std::uint8_t* cells = &grid.cells()[grid.node(first)];
    std::uint64_t row = 0;
    for (std::int32_t x = 0; x < count; ++x) row |= std::uint64_t{cells[x] != 0} << x;
    open_.flip(open_bit(first), (row ^ open_.window(open_bit(first))) & ((std::uint64_t{1} << count) - 1));
  }
}

BitRows::Marks BitRows::marks_in(Point corner) const {
  std::array<std::uint64_t, tile_side + 2> rows{};
  for (std::size_t y = 0; y < rows.size(); ++y) {
    rows[y] = open_.window(open_bit({corner.x - 1, corner.y - 1 + static_cast<std::int32_t>(y)}));
  }
  // The open cells of the tile that lies `offset` away.
  const auto shifted = [&](Point offset) {
    const auto row = [&](std::int32_t y) { return rows[y + 1] >> (offset.x + 1) & 0xff; };
    TileCells level = 0;
#pragma GCC unroll 8
    for (std::int32_t y = 0; y < tile_side; ++y) level |= row(y) << tile_side * y;
    if (offset.y < 0) return level << tile_side | row(-1);
    return offset.y == 0 ? level : level >> tile_side | row(tile_side) << (64 - tile_side);
  };
  const TileCells here = shifted({}) & in_columns((1U << std::min(width_ - corner.x, tile_side)) - 1);
  CellsByHeading open;
#pragma GCC unroll 8
  for (Heading heading = 0; heading < steps.size(); ++heading) open[heading] = shifted(steps[heading]);

  const CellsByHeading legal = rules_->legal_steps(open);
  Marks marks;
  for (Heading arrival = 0; arrival < steps.size(); ++arrival)
    marks.entered[arrival] = here & legal[turned(arrival, 4)];
  TileCells corners = 0;
  for (const auto [arrival, wall, step] : rules_->forcings) {
    marks.jump_points[arrival] |= marks.entered[arrival] & ~open[wall] & legal[step];
    corners |= marks.jump_points[arrival];
  }
  const TileCells ends =
      in_every_column(longest_sweep, corner) | (in_every_column(corner_columns, corner) & corners);
  for (Headings rest = rules_->sweeps; rest != 0; rest &= rest - 1) {
    marks.jump_points[first_of(rest)] |= marks.entered[first_of(rest)] & ends;
  }
  return marks;
}

template <class Touched>
void BitRows::rewrite(Point corner, const Marks& before, const Marks& after, Touched touched) {
  for (Heading heading = 0; heading < steps.size(); ++heading) {
    const Layout layout = layouts_[heading];
    const std::int64_t first = layout.bit(corner);
    for (TileCells rest = before.entered[heading] ^ after.entered[heading]; rest != 0; rest &= rest - 1) {
      const std::int64_t bit = first + layout.across(tile_cell({}, std::countr_zero(rest)));
      stops_.flip_if(bit, true);
      touched(bit);
    }
    for (TileCells rest = before.jump_points[heading] ^ after.jump_points[heading]; rest != 0;
         rest &= rest - 1) {
      const std::int64_t bit = first + layout.across(tile_cell({}, std::countr_zero(rest)));
      stops_.flip_if(bit + 1, true);
      jump_point_count_ += stops_[bit + 1] ? 1 : -1;
      touched(bit);
    }
  }
}

void BitRows::summarise(std::int64_t word) {
  stop_words_.flip_if(word, stop_words_[word] != (stops_.word(word) != 0));
}

}  // namespace starbench::jump_points
