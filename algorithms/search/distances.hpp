#pragma once

#include <vector>

#include "algorithms/open_lists/heap.hpp"
#include "algorithms/search/successor_rule.hpp"

namespace starbench {

/// By the rule's node numbers, the cost of the cheapest path from `source`, or `infinite_cost`.
template <SuccessorRule Rule>
std::vector<Cost> distances_from(const Rule& rule, Point source) {
  std::vector<Cost> distances(rule.size(), infinite_cost);
  Heap open(rule.size());
  const auto reach = [&](NodeId node, Cost distance) {
    distances[node] = distance;
    open.push({0, distance, node});
  };
  reach(rule.node(source), 0);
  while (open.size() > 0) {
    const Cost distance = open.top().f;
    const NodeId node = open.pop();
    if (distance > distances[node]) continue;
    rule.expand(
        node, node, source, [&](NodeId next, Cost step) { return distance + step < distances[next]; },
        [&](NodeId next, Point, Cost step) { reach(next, distance + step); });
  }
  return distances;
}

}  // namespace starbench
