#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/core/space/geometry.hpp"

// A *scene* is a map as shapes, for figures and pages. The plane that they lie in is the *sheet*: y runs
// downwards on it, and neighbouring nodes are about one unit apart.

namespace starbench::core {

/// The tiles from `first` to `last`, both included.
struct Box {
  Point first;
  Point last;

  int width() const { return last.x - first.x + 1; }
  int height() const { return last.y - first.y + 1; }
  void include(Point tile) {
    first = {std::min(first.x, tile.x), std::min(first.y, tile.y)};
    last = {std::max(last.x, tile.x), std::max(last.y, tile.y)};
  }
  friend bool operator==(const Box&, const Box&) = default;
};

/// Rows of equal tiles, one for each node. The defaults are those of squares.
struct Tiling {
  std::int32_t columns = 0;
  std::int32_t rows = 0;
  /// Row by row. 0 is a wall, and any other value k costs `multipliers[k - 1]`.
  std::span<const std::uint8_t> cells;
  std::span<const double> multipliers;
  /// Set on a map with more multipliers than those can tell apart. The value k then means from
  /// `multipliers[k - 1]` up to the next, and this gives a tile's own, by its index.
  std::function<double(std::size_t)> exact_multiplier;
  /// What the spans point into, if that is not the map.
  std::shared_ptr<const void> storage;

  /// The centre of the first tile, and the distances between columns and between rows.
  Position origin{0.5, 0.5};
  Position pitch{1, 1};
  /// How far odd rows lie to the right of even ones (x), and odd columns below even ones (y).
  Position stagger;
  /// A tile's corners, from its centre.
  std::vector<Position> outline{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  /// From the centre of the tile [x, y] to the point that a path calls [x, y].
  Position anchor;

  bool is_staggered() const { return stagger != Position(); }
  bool contains(Point tile) const { return tile.x >= 0 && tile.y >= 0 && tile.x < columns && tile.y < rows; }
  std::size_t index(Point tile) const { return static_cast<std::size_t>(tile.y) * columns + tile.x; }
  Point tile(std::size_t index) const {
    return {static_cast<std::int32_t>(index % columns), static_cast<std::int32_t>(index / columns)};
  }
  bool is_wall(Point tile) const { return cells[index(tile)] == 0; }
  /// 0 for a wall.
  double multiplier(std::size_t index) const {
    if (exact_multiplier) return exact_multiplier(index);
    return cells[index] == 0 ? 0 : multipliers[cells[index] - 1];
  }
  Point clamped(Point tile) const {
    return {std::clamp(tile.x, 0, columns - 1), std::clamp(tile.y, 0, rows - 1)};
  }

  Position centre(Point tile) const;
  /// Where a path's point lies on the sheet.
  Position locate(Position place) const;
  /// The tile under a point of the sheet, which may be off the map. On a border it prefers an open one.
  Point tile_at(Position spot) const;
  /// The upper left and lower right corners of the part of the sheet that those tiles take.
  std::array<Position, 2> bounds(Box tiles) const;
};

/// Dots for nodes, and lines between them.
struct Network {
  struct Link {
    NodeId from;
    NodeId to;
    double weight;
  };

  /// By node.
  std::vector<Position> positions;
  /// Empty where nodes are numbered from 1.
  std::vector<std::string> names;
  /// Each only once if they are not `directed`.
  std::vector<Link> links;
  bool directed = false;
};

/// Its space must outlive it.
struct Scene {
  double width = 0;
  double height = 0;
  /// What is on the sheet: the tiles if there are any, and otherwise the network.
  std::optional<Tiling> tiling;
  Network network;
  /// Where a path's point lies on the sheet, if anywhere. The point may be anything.
  std::function<std::optional<Position>(Position)> locate;
  /// For a reader, such as `64 × 48 cells`.
  std::string size_text;
};

}  // namespace starbench::core
