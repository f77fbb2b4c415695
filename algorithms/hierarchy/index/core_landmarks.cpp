#include "algorithms/hierarchy/index/core_landmarks.hpp"

#include <limits>

#include "algorithms/open_lists/heap.hpp"
#include "algorithms/support/avx2.hpp"
#include "algorithms/support/cancellation.hpp"

namespace starbench::hierarchy {
namespace {

/// Dijkstra's algorithm. Here the core's nodes are numbered from 0.
std::vector<Cost> distances_within(const UpwardGraph& graph, Side side, NodeId source) {
  const NodeId first = graph.first_of_top();
  std::vector<Cost> costs(graph.size() - first, unreached);
  IndexedHeap open(graph.size() - first);
  costs[source] = 0;
  open.push({.f = 0, .node = source});
  while (open.size() > 0) {
    throw_if_cancelled();
    const NodeId node = open.pop();
    for (const UpwardGraph::Arc& arc : graph.arcs(side, first + node)) {
      const NodeId next = arc.to - first;
      if (costs[node] + arc.cost >= costs[next]) continue;
      costs[next] = costs[node] + arc.cost;
      open.push({.f = costs[next], .node = next});
    }
  }
  return costs;
}

}  // namespace

CoreLandmarks::CoreLandmarks(const UpwardGraph& graph)
    : first_(graph.first_of_top()), stored_{forward, graph.symmetric() ? forward : backward} {
  // Each landmark is the node that lies farthest from those before it.
  std::vector<Cost> nearest(graph.size() - first_, unreached);
  for (std::size_t i = 0; i < landmarks; ++i) {
    const auto landmark = static_cast<NodeId>(std::ranges::max_element(nearest) - nearest.begin());
    const auto& from = distances_[forward].exact.emplace_back(distances_within(graph, forward, landmark));
    if (!graph.symmetric()) distances_[backward].exact.push_back(distances_within(graph, backward, landmark));
    for (NodeId node = 0; node < nearest.size(); ++node) {
      nearest[node] = std::min(nearest[node], from[node]);
      if (from[node] != unreached) unit_ = std::max(unit_, from[node] / most_units + 1);
    }
  }
  for (Distances& side : distances_) {
    side.rounded.resize(side.exact.empty() ? 0 : nearest.size());
    for (std::size_t i = 0; i < side.exact.size(); ++i) {
      throw_if_cancelled();
      std::vector<std::int16_t>& rough = side.rough.emplace_back(nearest.size());
      for (NodeId node = 0; node < rough.size(); ++node) {
        side.rounded[node][i] = rough[node] = to_units(side.exact[i][node]);
      }
    }
  }
}

/// By side and landmark, the least of an access node's cost plus `sign` times its potential.
template <int sign>
std::array<CoreLandmarks::Rounded, 2> CoreLandmarks::least_over(
    std::span<const AccessNode> access_nodes) const {
  for (const AccessNode& access : access_nodes) prefetch(access.node);
  static_assert(2 * most_units <= std::numeric_limits<std::int16_t>::max());
  std::array<Rounded, 2> least{};
  for (Rounded& side : least) side.fill(std::numeric_limits<std::int16_t>::max());
  for (const AccessNode& access : access_nodes) {
    const Rounded& from = rounded(forward, access.node);
    const Rounded& to = rounded(backward, access.node);
    const std::int16_t cost = to_units(access.cost);
    for (std::size_t i = 0; i < landmarks; ++i) {
      least[forward][i] = std::min(least[forward][i], static_cast<std::int16_t>(cost + sign * from[i]));
      least[backward][i] = std::min(least[backward][i], static_cast<std::int16_t>(cost - sign * to[i]));
    }
  }
  return least;
}

CoreLandmarks::Target CoreLandmarks::target_of(const AccessNodes& access_nodes) const {
  // The start only helps to choose the active landmarks, so its nearest access node can stand for it.
  const auto nearest = std::ranges::min_element(access_nodes[forward], {}, &AccessNode::cost);
  Target target{};
  std::array<Rounded, 2> minus_start{};
  with_avx2([&](auto) {
    target.rounded = least_over<1>(access_nodes[backward]);
    minus_start = least_over<-1>({nearest, nearest + 1});
  });
  for (const Side side : both_sides) {
    const auto rise = [&](std::size_t i) { return target.rounded[side][i] + minus_start[side][i]; };
    std::size_t best = 0;
    for (std::size_t i = 1; i < landmarks; ++i) best = rise(i) > rise(best) ? i : best;
    const Distances& distances = distances_[stored_[side]];
    target.rough[side] = {distances.rough[best].data(), target.rounded[side][best]};
    Active<Cost>& exact = target.exact[side] = {distances.exact[best].data(), infinite_cost};
    for (const AccessNode& exit : access_nodes[backward]) {
      const Cost distance = exact.distances[exit.node - first_];
      exact.goal = std::min(exact.goal, exit.cost + (side == forward ? distance : -distance));
    }
  }
  return target;
}

std::size_t CoreLandmarks::bytes() const {
  std::size_t total = 0;
  for (const Distances& side : distances_) {
    total += bytes_of(side.rounded);
    for (const std::vector<Cost>& costs : side.exact) total += bytes_of(costs);
    for (const std::vector<std::int16_t>& units : side.rough) total += bytes_of(units);
  }
  return total;
}

}  // namespace starbench::hierarchy
