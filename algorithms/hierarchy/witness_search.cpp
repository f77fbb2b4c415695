#include "algorithms/hierarchy/witness_search.hpp"

#include <algorithm>

namespace starbench::hierarchy {

void WitnessSearch::run(NodeId avoided, const Arc& entry, std::span<const Arc> exits, int max_expansions) {
  for (const NodeId node : std::span(touched_).first(touched_count_)) costs_[node] = unreached;
  touched_count_ = 0;
  entry_cost_ = entry.cost;
  max_arcs_ = 500 + 16 * graph_.arcs(forward, avoided).size();
  // While it is free to reach, nothing is cheaper and so no path goes through it.
  costs_[avoided] = 0;
  lower(entry.to, 0);
  open_.clear();
  open_.push({.f = 0, .node = entry.to});

  while (open_.size() > 0 && max_expansions > 0) {
    while (!exits.empty() && reached(exits.back())) exits = exits.first(exits.size() - 1);
    if (exits.empty()) break;
    const Cost bound = entry.cost + exits.back().cost;
    const Cost cost = open_.top().f;
    const NodeId node = open_.pop();
    if (cost > bound) break;
    const std::span<const Arc> arcs = graph_.arcs(forward, node);
    if (cost > costs_[node] || is_hub(arcs)) continue;

    // Few arcs improve on a cost and nothing tells which, so they are gathered without a branch.
    std::size_t count = 0;
    for (const Arc& arc : arcs) {
      improving_[count] = &arc;
      count += cost + arc.cost < std::min(costs_[arc.to], bound + 1) ? 1 : 0;
    }
    --max_expansions;
    for (const Arc* arc : std::span(improving_).first(count)) {
      lower(arc->to, cost + arc->cost);
      if (max_expansions > 0) open_.push({.f = cost + arc->cost, .node = arc->to});
    }
  }
  costs_[avoided] = unreached;
}

void WitnessSearch::lower(NodeId node, Cost cost) {
  touched_[touched_count_] = node;
  touched_count_ += costs_[node] == unreached ? 1 : 0;
  costs_[node] = cost;
}

bool WitnessSearch::found(const Arc& exit) const {
  if (reached(exit)) return true;
  const std::span<const Arc> arcs = graph_.arcs(backward, exit.to);
  return !is_hub(arcs) && std::ranges::any_of(arcs, [&](const Arc& last) {
    return costs_[last.to] + last.cost <= entry_cost_ + exit.cost;
  });
}

}  // namespace starbench::hierarchy
