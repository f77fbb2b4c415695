#include "harness/core/space/testing/near_tie.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

namespace starbench::core {
namespace {

/// Following two routes until they meet is dear, so only this many of the likeliest rivals are followed.
constexpr std::size_t most_rivals = 16;
constexpr NodeId no_next_node = std::numeric_limits<NodeId>::max();

/// A step that is on no optimal path: a sidetrack, in the terms of Eppstein's k shortest paths (1998).
struct Sidetrack {
  NodeId from;
  NodeId to;
  Cost excess;
  /// The gap if the routes met only at the goal.
  double least_gap;
};

class PathsToGoal {
 public:
  PathsToGoal(const StepGraph& graph, NodeId goal)
      : distances_(graph.distances_to(goal)), next_(distances_.size(), {no_next_node, no_next_node}) {
    std::vector<StepGraph::Step> steps;
    for (NodeId from = 0; from < distances_.size(); ++from) {
      if (distances_[from] == infinite_cost || distances_[from] == 0) continue;
      graph.steps_from(from, steps);
      for (const auto& [to, cost] : steps) {
        if (distances_[to] == infinite_cost) continue;
        const Cost excess = cost + distances_[to] - distances_[from];
        if (excess > 0) sidetracks_.push_back({from, to, excess, share(excess, distances_[from])});
        // Steps of no cost are left out, since they could go round for ever.
        if (excess == 0 && cost > 0) next_[from][next_[from][0] == no_next_node ? 0 : 1] = to;
      }
    }
  }

  /// The likeliest to have narrow gaps, less those after which the only good step is straight back.
  std::vector<Sidetrack> rivals() {
    std::erase_if(sidetracks_, [this](const Sidetrack& step) {
      return distances_[step.to] > 0 && onward(step) == no_next_node;
    });
    std::vector<Sidetrack> best(std::min(most_rivals, sidetracks_.size()));
    std::ranges::partial_sort_copy(sidetracks_, best, [](const Sidetrack& a, const Sidetrack& b) {
      return std::tie(a.least_gap, a.from, a.to) < std::tie(b.least_gap, b.from, b.to);
    });
    return best;
  }

  /// Infinite if the rival comes back to the start.
  double gap(const Sidetrack& step) const {
    NodeId best = step.from;
    NodeId rival = distances_[step.to] > 0 ? onward(step) : step.to;
    while (best != rival) {
      NodeId& farther = distances_[best] > distances_[rival] ? best : rival;
      if (next_[farther][0] == no_next_node) break;
      farther = next_[farther][0];
    }
    return best == step.from ? HUGE_VAL : share(step.excess, distances_[step.from] - distances_[best]);
  }

 private:
  static double share(Cost part, Cost whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  }

  NodeId onward(const Sidetrack& step) const {
    return next_[step.to][next_[step.to][0] == step.from ? 1 : 0];
  }

  std::vector<Cost> distances_;
  /// By node, up to two of those that an optimal path goes to next.
  std::vector<std::array<NodeId, 2>> next_;
  std::vector<Sidetrack> sidetracks_;
};

}  // namespace

std::vector<NearTie> near_ties(const Space& space, Point goal, std::size_t count) {
  PathsToGoal paths(*space.step_graph(), node_of(space.domain(), goal));
  std::vector<NearTie> ties;
  for (const Sidetrack& step : paths.rivals()) {
    const NearTie tie{
        {point_of(space.domain(), step.from), goal}, space.length(step.excess), paths.gap(step)};
    if (tie.gap < HUGE_VAL && std::ranges::count(ties, tie.query, &NearTie::query) == 0) ties.push_back(tie);
  }
  std::ranges::stable_sort(ties, {}, &NearTie::gap);
  ties.resize(std::min(ties.size(), count));
  return ties;
}

}  // namespace starbench::core
