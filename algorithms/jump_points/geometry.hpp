#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "algorithms/domain/grid.hpp"
#include "algorithms/jump_points/neighbour_rules.hpp"

namespace starbench::jump_points {

/// The canonical way between two cells with no wall between them: a sweep, then a straight run.
class Geometry {
 public:
  explicit Geometry(const Grid& grid)
      : diagonals_(grid.moves() != Moves::four),
        straight_(grid.straight()),
        saving_(diagonals_ ? 2 * grid.straight() - grid.diagonal() : 0) {}

  bool diagonals() const { return diagonals_; }

  Cost distance(Point from, Point to) const {
    const std::int32_t dx = std::abs(to.x - from.x);
    const std::int32_t dy = std::abs(to.y - from.y);
    // Written with a maximum as well as a minimum, this compiles to a branch that cannot be predicted.
    return (dx + dy) * straight_ - std::min(dx, dy) * saving_;
  }

  /// The least by which a step can raise cost plus distance to a goal, if it raises it at all.
  Cost least_detour() const {
    const Cost sidestep = 2 * (straight_ - saving_);
    return saving_ == 0 || sidestep == 0 ? straight_ : std::min(saving_, sidestep);
  }

  /// Where the sweep ends and the straight run begins.
  Point turn(Point from, Point to) const {
    if (!diagonals_) return {to.x, from.y};
    const std::int32_t length = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
    return {from.x + std::clamp(to.x - from.x, -length, length),
            from.y + std::clamp(to.y - from.y, -length, length)};
  }

  /// The heading of the last step.
  Heading arrival(Point from, Point to) const {
    const Point bend = turn(from, to);
    const Point last = bend == to ? from : bend;
    return heading_of(to.x - last.x, to.y - last.y);
  }

  /// Adds `parent`, and any turn on the way from it, to a path that is being traced back from the goal.
  void trace_back(std::vector<Point>& path, Point parent) const {
    const Point bend = turn(parent, path.back());
    if (bend != parent && bend != path.back()) path.push_back(bend);
    path.push_back(parent);
  }

 private:
  bool diagonals_;
  Cost straight_;
  /// What a diagonal step saves over two straight ones.
  Cost saving_;
};

}  // namespace starbench::jump_points
