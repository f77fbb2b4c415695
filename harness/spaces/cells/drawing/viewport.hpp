#pragma once

#include "harness/core/space/scene.hpp"

namespace starbench::spaces {

/// The part of a map that is drawn, in blocks of cells that each become one symbol.
struct Viewport {
  core::Box box;
  int block_width = 1;
  int block_height = 1;
  /// Characters are about twice as tall as wide, so two make a square.
  int characters_per_block = 1;
  /// Two where every other column is to be drawn half a cell lower.
  int lines_per_block = 1;

  int blocks_across() const { return (box.width() + block_width - 1) / block_width; }
  int blocks_down() const { return (box.height() + block_height - 1) / block_height; }
  /// A block has room for a second symbol, and can be drawn half a block aside.
  bool is_roomy() const { return characters_per_block > 1; }
};

/// The most detailed view of the map that holds `subject` within so many columns and rows.
Viewport choose_viewport(const core::Tiling& tiling, core::Box subject, bool has_terrain, int columns,
                         int rows);

}  // namespace starbench::spaces
