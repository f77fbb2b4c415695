#pragma once

#include <optional>
#include <span>
#include <vector>

#include "harness/core/space/measure_options.hpp"
#include "harness/core/space/scene.hpp"

namespace starbench::core {

/// Measures legal paths over tiles. Safe from any thread; the tiling's cells must outlive it.
class PathMeasurer {
 public:
  /// `unit` is the distance between neighbouring tiles' centres.
  PathMeasurer(Tiling tiling, const OccupiedCells& occupied, double unit);

  double length(std::span<const Position> path) const;
  /// Each change of direction, in radians from 0 to pi.
  std::vector<double> turns(std::span<const Position> path) const;
  /// The least distance from any point of the path to any point of an occupied tile. Nothing if there is
  /// none.
  std::optional<double> clearance(std::span<const Position> path) const;

 private:
  struct Segment;
  /// Says which blocks hold an occupied tile. At level k, a block is 2^k tiles a side.
  struct Level {
    std::int32_t columns;
    std::int32_t rows;
    std::vector<bool> occupied;

    bool holds(Point block) const {
      return block.x < columns && block.y < rows &&
             occupied[static_cast<std::size_t>(block.y) * columns + block.x];
    }
  };

  /// Where the path begins, turns and ends, on the sheet.
  std::vector<Position> vertices(std::span<const Position> path) const;
  /// Lowers `least` to the distance of any nearer occupied tile in that block.
  void approach(const Segment& segment, std::size_t level, Point block, double& least) const;

  Tiling tiling_;
  double unit_;
  /// From single tiles up to one block.
  std::vector<Level> levels_;
};

}  // namespace starbench::core
