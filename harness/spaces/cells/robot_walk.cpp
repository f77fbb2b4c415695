#include "harness/spaces/cells/robot_walk.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "algorithms/domain/grid_moves.hpp"
#include "algorithms/support/cancellation.hpp"
#include "harness/spaces/cells/steps.hpp"

namespace starbench::spaces {
namespace {

/// Finds the robot's route: of all optimal paths, the first in the order of `directions`. That is a rule
/// about the map alone, so no change to a search or an oracle can move a robot.
///
/// It is Adaptive A* (Koenig and Likhachev, 2005): each search raises the estimates of the nodes that it
/// expanded, and they stay consistent as long as no step gets cheaper.
class Navigator {
 public:
  Navigator(Grid belief, Point goal)
      : grid_(std::move(belief)), moves_(grid_), goal_(goal), nodes_(grid_.size()) {}

  const Grid& belief() const { return grid_; }

  void add_walls(std::span<const CellChange> walls) {
    const GridChange change = grid_.change(walls);
    moves_.repair(grid_, change.cells);
    // Under `touched`, a costly cell that turns out to be a wall no longer adds to the steps that pass it.
    if (!change.same_units || (!grid_.uniform() && grid_.rules().step_cost == StepCost::touched)) {
      std::ranges::fill(nodes_, Node());
      route_.clear();
    }
    // New walls only take paths away, so a route that is still legal is still the first.
    if (!std::ranges::all_of(route_, [this](Step step) { return is_legal(step); })) route_.clear();
  }

  /// `at` must be where the last step led.
  Point step_from(Point at) {
    if (route_.empty()) find_route(grid_.node(at), search(grid_.node(at)));
    const Step step = route_.back();
    route_.pop_back();
    return grid_.point(end_of(step));
  }

 private:
  struct Step {
    NodeId from;
    std::uint32_t direction;
  };
  struct Node {
    Cost g = infinite_cost;
    Cost learned = 0;
    bool is_tried = false;
  };

  bool is_legal(Step step) const { return (moves_[step.from] >> step.direction & 1) != 0; }
  NodeId end_of(Step step) const { return step.from + grid_.node(directions[step.direction]); }
  Cost cost_of(Step step) const {
    return step_cost(grid_, grid_.rules().step_cost, step.from, end_of(step),
                     is_diagonal(step.direction) && grid_.has_diagonals());
  }

  Cost estimate(NodeId node) const {
    const Point cell = grid_.point(node);
    const auto [shorter, longer] = std::minmax({std::abs(cell.x - goal_.x), std::abs(cell.y - goal_.y)});
    const Cost extra = grid_.has_diagonals()          ? grid_.diagonal() - grid_.straight()
                       : grid_.moves() == Moves::four ? grid_.straight()
                                                      : 0;
    return std::max((grid_.straight() * longer + extra * shorter) * grid_.lightest(), nodes_[node].learned);
  }

  /// Returns the optimum, and leaves estimates with which every node on an optimal path has that f.
  Cost search(NodeId start) {
    // Ties go to the highest g.
    using Entry = std::tuple<Cost, Cost, NodeId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto reach = [&](NodeId node, Cost g) {
      if (nodes_[node].g == infinite_cost) touched_.push_back(node);
      nodes_[node].g = g;
      open.emplace(g + estimate(node), -g, node);
    };
    std::vector<NodeId> expanded;
    for (reach(start, 0); std::get<2>(open.top()) != grid_.node(goal_);) {
      const auto [f, negated_g, node] = open.top();
      open.pop();
      const Cost g = -negated_g;
      if (g > nodes_[node].g) continue;
      expanded.push_back(node);
      for (Step step{node, 0}; step.direction < directions.size(); ++step.direction) {
        if (is_legal(step) && g + cost_of(step) < nodes_[end_of(step)].g)
          reach(end_of(step), g + cost_of(step));
      }
      if (open.empty()) throw Refusal("a robot cannot reach its goal by steps from cell to cell");
    }
    const Cost optimum = std::get<0>(open.top());
    for (const NodeId node : expanded) nodes_[node].learned = optimum - nodes_[node].g;
    return optimum;
  }

  /// Goes depth first along the steps that keep f at the optimum. Each node has only one g that does, so none
  /// is tried twice.
  void find_route(NodeId start, Cost optimum) {
    Cost g = 0;
    for (Step step{start, 0}; step.from != grid_.node(goal_);) {
      if (step.direction == directions.size()) {
        step = route_.back();
        route_.pop_back();
        g -= cost_of(step);
      } else if (is_legal(step) && !nodes_[end_of(step)].is_tried &&
                 g + cost_of(step) + estimate(end_of(step)) <= optimum) {
        route_.push_back(step);
        g += cost_of(step);
        step = {end_of(step), 0};
        nodes_[step.from].is_tried = true;
        touched_.push_back(step.from);
        continue;
      }
      ++step.direction;
    }
    std::ranges::reverse(route_);
    for (const NodeId node : std::exchange(touched_, {})) nodes_[node] = {.learned = nodes_[node].learned};
  }

  Grid grid_;
  GridMoves moves_;
  Point goal_;
  std::vector<Node> nodes_;
  std::vector<NodeId> touched_;
  /// The steps still to take, the next one last.
  std::vector<Step> route_;
};

/// The walls within `sensor` of `at` that the robot does not know of. It has seen all within that of
/// `before`.
std::vector<CellChange> new_walls(const Grid& truth, const Grid& belief, Point at,
                                  std::optional<Point> before, std::int32_t sensor) {
  std::vector<CellChange> walls;
  for (Point cell{0, std::max(at.y - sensor, 0)}; cell.y <= std::min(at.y + sensor, truth.height() - 1);
       ++cell.y) {
    for (cell.x = std::max(at.x - sensor, 0); cell.x <= std::min(at.x + sensor, truth.width() - 1);
         ++cell.x) {
      if (before && std::abs(cell.y - before->y) <= sensor && std::abs(cell.x - before->x) <= sensor) {
        cell.x = before->x + sensor;
      } else if (!truth.open(cell) && belief.open(cell)) {
        walls.push_back({cell, 0});
      }
    }
  }
  return walls;
}

}  // namespace

std::shared_ptr<const core::Space> without_walls(const core::Space& truth) {
  const Grid& grid = std::get<Grid>(truth.domain());
  std::vector<CellChange> openings;
  for (NodeId node = 0; node < grid.size(); ++node) {
    if (grid.cells()[node] == 0)
      openings.push_back({grid.point(node), truth.multiplier_when_open(grid.point(node))});
  }
  return truth.changed(openings);
}

void walk(const core::Space& truth, const core::Space& belief, Query ends, std::int32_t sensor,
          const std::function<void(Point, std::span<const CellChange>)>& ask) {
  Navigator navigator(std::get<Grid>(belief.domain()), ends.goal);
  std::optional<Point> before;
  for (Point at = ends.start; !before || at != ends.goal;) {
    throw_if_cancelled();
    const std::vector<CellChange> walls =
        new_walls(std::get<Grid>(truth.domain()), navigator.belief(), at, before, sensor);
    if (!before || !walls.empty()) {
      navigator.add_walls(walls);
      ask(at, walls);
    }
    before = at;
    if (at != ends.goal) at = navigator.step_from(at);
  }
}

}  // namespace starbench::spaces
