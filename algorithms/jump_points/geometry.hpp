#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "algorithms/domain/packed_cell.hpp"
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

  /// Sets `path` to these jump points, with the turns between them.
  void add_turns(std::span<const Point> jump_points, std::vector<Point>& path) const {
    path.resize(2 * jump_points.size());
    std::size_t size = 0;
    for (std::size_t i = 0; i < jump_points.size(); ++i) {
      const Point from = jump_points[i];
      const Point to = jump_points[std::min(i + 1, jump_points.size() - 1)];
      const Point bend = turn(from, to);
      path[size++] = from;
      // Whether a jump turns cannot be predicted, so the turn is written first and then kept or not.
      path[size] = bend;
      size += unsigned{pack(bend) != pack(from)} & unsigned{pack(bend) != pack(to)};
    }
    path.resize(size);
  }

 private:
  bool diagonals_;
  StepDistance distance_;
};

}  // namespace starbench::jump_points
