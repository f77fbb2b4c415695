#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "algorithms/domain/step_distance.hpp"
#include "algorithms/jump_points/neighbour_rules.hpp"

namespace starbench::jump_points {

/// The canonical way between two cells with no wall between them: a sweep, then a straight run.
class Geometry {
 public:
  explicit Geometry(const Grid& grid) : diagonals_(grid.moves() != Moves::four), distance_(grid) {}

  bool diagonals() const { return diagonals_; }

  Cost distance(Point from, Point to) const { return distance_(from, to); }

  /// The least by which a step can raise cost plus distance to a goal, if it raises it at all.
  Cost least_detour() const {
    const Cost saving = 2 * distance_.straight() - distance_.diagonal();
    const Cost sidestep = 2 * (distance_.diagonal() - distance_.straight());
    return saving == 0 || sidestep == 0 ? distance_.straight() : std::min(saving, sidestep);
  }

  /// Where the sweep ends and the straight run begins.
  Point turn(Point from, Point to) const {
    return diagonals_ ? end_of_diagonal(from, to) : Point{to.x, from.y};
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
  StepDistance distance_;
};

}  // namespace starbench::jump_points
