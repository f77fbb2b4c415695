#pragma once

#include <array>
#include <numbers>
#include <vector>

#include "harness/spaces/catalogue.hpp"

namespace starbench::spaces {

/// What planners take a diagonal step to cost, in straight steps, the likeliest first.
inline constexpr std::array usual_diagonals{
    std::numbers::sqrt2, 1.4, 1.41, 1.414, 1.42, 1.5, 1.0, 2.0, 1.2, 1.3};

/// A map of cells in a form that is easy to edit, for the experiments that diagnose a planner.
struct PlainCells {
  Rules rules;
  std::int32_t width = 0;
  std::int32_t height = 0;
  /// Row by row, with 0 for a wall.
  std::vector<double> multipliers;

  static PlainCells of(const Grid& grid) {
    return {grid.rules(), grid.width(), grid.height(), grid.cell_multipliers()};
  }
  static PlainCells walls(const Rules& rules, std::int32_t width, std::int32_t height) {
    return {rules, width, height, std::vector<double>(static_cast<std::size_t>(width) * height)};
  }

  double& at(Point cell) { return multipliers[static_cast<std::size_t>(cell.y) * width + cell.x]; }
  /// Makes the cells from `first` to `last`, which are the upper left and the lower right, plain ground.
  void open(Point first, Point last) {
    for (int y = first.y; y <= last.y; ++y) std::fill_n(&at({first.x, y}), last.x - first.x + 1, 1.0);
  }

  /// Gives the map that size, and each cell what was at `source(cell)`, or a wall if that is off the map.
  template <class Source>
  void rearrange(std::int32_t new_width, std::int32_t new_height, Source source) {
    PlainCells result = walls(rules, new_width, new_height);
    for (Point cell; cell.y < new_height; ++cell.y) {
      for (cell.x = 0; cell.x < new_width; ++cell.x) {
        if (const Point from = source(cell); from.x < width && from.y < height) result.at(cell) = at(from);
      }
    }
    *this = std::move(result);
  }
  void flip() {
    rearrange(width, height, [this](Point cell) { return Point{cell.x, height - 1 - cell.y}; });
  }
  void transpose() {
    rearrange(height, width, [](Point cell) { return Point{cell.y, cell.x}; });
  }

  /// Throws Refusal if its costs cannot be represented.
  std::shared_ptr<const core::Space> space() && {
    return space_of(Grid::from_multipliers(width, height, std::move(multipliers), rules));
  }
};

}  // namespace starbench::spaces
