#pragma once

#include <algorithm>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <boost/version.hpp>
#include <limits>
#include <string>
#include <vector>

#include "harness/core/space/space.hpp"
#include "harness/spaces/oracle/incidence.hpp"

namespace starbench::spaces {

inline constexpr NodeId no_goal = std::numeric_limits<NodeId>::max();

/// For `Space::oracle_version`. Raise the first number with any change to this folder, and `revision` with
/// any change to a space's own view.
inline std::string boost_oracle_version(int revision) {
  return "2." + std::to_string(revision) + " Boost " BOOST_LIB_VERSION;
}

/// Boost's searches are stopped by throwing from the visitor.
struct GoalReached {};

struct StopAtGoal : boost::default_dijkstra_visitor {
  NodeId goal;

  template <class View>
  void examine_vertex(NodeId node, const View& /*view*/) const {
    if (node == goal) throw GoalReached{};
  }
};

/// By node, the cost of reaching it. They are final up to the goal's.
template <class View, class Parents = boost::dummy_property_map>
[[gnu::flatten]] std::vector<Cost> plain_distances(const View& view, NodeId start, NodeId goal = no_goal,
                                                   Parents parents = {}) {
  std::vector<Cost> distances(view.size(), infinite_cost);
  distances[start] = 0;
  const auto costs = boost::make_function_property_map<Edge>([](const Edge& edge) { return edge.cost; });
  try {
    boost::dijkstra_shortest_paths_no_color_map_no_init(
        view, start, parents, distances.data(), costs, boost::typed_identity_property_map<NodeId>(),
        std::less<>(), std::plus<>(), infinite_cost, Cost{0}, StopAtGoal{{}, goal});
  } catch (const GoalReached&) {
    return distances;
  }
  return distances;
}

/// The nodes of an optimal path; empty if there is none.
template <class View>
std::vector<NodeId> plain_path(const View& view, NodeId start, NodeId goal) {
  std::vector<NodeId> parents(view.size());
  if (plain_distances(view, start, goal, parents.data())[goal] == infinite_cost) return {};
  std::vector<NodeId> path{goal};
  while (path.back() != start) path.push_back(parents[path.back()]);
  std::ranges::reverse(path);
  return path;
}

inline std::optional<Cost> if_finite(Cost cost) {
  return cost == infinite_cost ? std::nullopt : std::optional(cost);
}

/// For a view whose nodes are the domain's own. Both must outlive it.
template <class View>
class PlainDijkstra final : public core::PlainOracle {
 public:
  PlainDijkstra(const Domain& domain, const View& view) : domain_(domain), view_(view) {}

  std::optional<Cost> optimum(Query query) override {
    const NodeId goal = node_of(domain_, query.goal);
    // On a tiny map it is quicker to search it all than to throw.
    const NodeId stop_at = view_.size() <= 100 ? no_goal : goal;
    return if_finite(plain_distances(view_, node_of(domain_, query.start), stop_at)[goal]);
  }

  core::Path optimal_path(Query query) override {
    core::Path path;
    for (const NodeId node : plain_path(view_, node_of(domain_, query.start), node_of(domain_, query.goal))) {
      path.push_back(position_of(point_of(domain_, node)));
    }
    return path;
  }

 private:
  const Domain& domain_;
  const View& view_;
};

/// For a view that also has `reversed()`. It must outlive this.
template <class View>
class StepsOfView final : public core::StepGraph {
 public:
  explicit StepsOfView(const View& view) : view_(view), reversed_(view.reversed()) {}

  void steps_from(NodeId node, std::vector<Step>& steps) const override {
    steps.clear();
    for (auto [edge, end] = out_edges(node, view_); edge != end; ++edge)
      steps.push_back({edge->to, edge->cost});
  }

  std::vector<Cost> distances_to(NodeId goal) const override { return plain_distances(reversed_, goal); }

 private:
  const View& view_;
  View reversed_;
};

}  // namespace starbench::spaces
