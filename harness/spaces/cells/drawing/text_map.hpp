#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "harness/core/space/drawing.hpp"
#include "harness/core/space/terrain_key.hpp"
#include "harness/spaces/cells/drawing/tile_marks.hpp"
#include "harness/spaces/cells/drawing/viewport.hpp"

namespace starbench::spaces {

/// Draws a part of a tiling in characters, as often as asked, and then explains the symbols that it used.
/// Where there is room a tile has two: what is on it, and its terrain.
class TextMap {
 public:
  /// `tiling` must outlive it.
  TextMap(const core::Tiling& tiling, core::Box subject, Canvas room);

  std::vector<std::string> draw(std::span<const core::NodeMark> marks, const MarkedPath& path);
  std::string legend(Query query) const;

 private:
  struct Block {
    TileMark mark = TileMark::ground;
    /// Of its dearest open tile.
    std::size_t band = 0;
    /// It has no open tile.
    bool on_wall = false;
  };

  Block background(std::span<const core::NodeMark> marks, Point corner) const;
  int colour_of(Block block) const;
  std::string text_of(Block block, bool is_first_line = true) const;
  std::string stacked(Block upper, Block lower) const;
  std::vector<std::string> lines_of(const std::vector<Block>& blocks) const;
  std::string terrain_legend(Query query) const;

  const core::Tiling& tiling_;
  core::TerrainKey key_;
  /// By band. A space for ground that costs 1.
  std::string terrain_symbols_;
  bool colour_;
  Viewport view_;
  /// In colour, a half-block character shows two square blocks, one above the other.
  bool halves_;
  std::set<TileMark> marks_used_;
};

}  // namespace starbench::spaces
