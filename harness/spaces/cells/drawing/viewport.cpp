#include "harness/spaces/cells/drawing/viewport.hpp"

#include <algorithm>

namespace starbench::spaces {
namespace {

constexpr int margin = 6;

/// Widens `first`..`last` by the margin, as far as `room` and the map's `extent` allow.
void widen(std::int32_t& first, std::int32_t& last, int room, int extent) {
  const int length = last - first + 1;
  const int wanted = extent <= room ? extent : std::min(room, length + 2 * margin);
  first = std::clamp(first - (wanted - length) / 2, 0, extent - wanted);
  last = first + wanted - 1;
}

}  // namespace

Viewport choose_viewport(const core::Tiling& tiling, core::Box subject, bool has_terrain, int columns,
                         int rows) {
  const bool shifts_rows = tiling.stagger.x != 0;
  const bool shifts_columns = tiling.stagger.y != 0;
  Viewport view{.box = subject, .lines_per_block = shifts_columns ? 2 : 1};
  // Staggered lines stick out by half a block.
  const auto blocks_across = [&] {
    return (columns - (shifts_rows ? view.characters_per_block / 2 : 0)) / view.characters_per_block;
  };
  const auto blocks_down = [&] { return (rows - view.lines_per_block / 2) / view.lines_per_block; };
  const auto fits = [&] {
    return view.blocks_across() <= blocks_across() && view.blocks_down() <= blocks_down();
  };

  // A gap keeps each terrain symbol with its own cell, and half a block must be whole characters.
  view.characters_per_block = has_terrain && shifts_rows ? 4 : has_terrain || shifts_columns ? 3 : 2;
  if (!fits()) view.characters_per_block = 2;
  if (!fits()) view = {.box = subject};
  for (int scale = 1; !fits(); ++scale) {
    view.block_width = scale;
    view.block_height = 2 * scale;
  }
  widen(view.box.first.x, view.box.last.x, blocks_across() * view.block_width, tiling.columns);
  widen(view.box.first.y, view.box.last.y, blocks_down() * view.block_height, tiling.rows);
  return view;
}

}  // namespace starbench::spaces
