#include "algorithms/hierarchy/witness_search.hpp"

#include <algorithm>

namespace starbench::hierarchy {

WitnessSearch::WitnessSearch(const Overlay& graph, const LowerBound* lower_bound)
    : graph_(graph),
      lower_bound_(lower_bound),
      costs_(graph.size(), unreached),
      touched_(graph.size()),
      improving_(graph.size()) {}

std::span<const Overlay::Arc> WitnessSearch::unwitnessed(NodeId avoided, const Arc& entry,
                                                         std::span<const Arc> exits, int max_expansions) {
  if (exits.empty()) return {};
  for (const NodeId node : std::span(touched_).first(touched_count_)) costs_[node] = unreached;
  touched_count_ = 0;
  avoided_ = avoided;
  entry_cost_ = entry.cost;
  max_arcs_ = 500 + 16 * graph_.arcs(forward, avoided).size();
  exits_.assign(exits.begin(), exits.end());
  const auto drop_witnessed = [&] {
    std::erase_if(exits_, [&](const Arc& exit) { return reached(exit) || reached_within_an_arc(exit); });
  };

  // Most witnesses have one or two arcs, and need no queue.
  lower(entry.to, 0);
  const auto first_arcs = relax(entry.to);
  drop_witnessed();
  if (max_expansions == 0 || exits_.empty()) return exits_;

  open_.clear();
  queue(first_arcs);
  while (open_.size() > 0 && max_expansions > 0) {
    const OpenEntry next = open_.top();
    open_.pop();
    if (next.f > entry_cost_ + exits_.back().cost) break;
    if (next.f > costs_[next.node]) continue;
    --max_expansions;
    const auto arcs = relax(next.node);
    while (!exits_.empty() && reached(exits_.back())) exits_.pop_back();
    if (exits_.empty()) break;
    queue(arcs);
  }
  drop_witnessed();
  return exits_;
}

void WitnessSearch::lower(NodeId node, Cost cost) {
  touched_[touched_count_] = node;
  touched_count_ += costs_[node] == unreached ? 1 : 0;
  costs_[node] = cost;
}

/// Returns the arcs that lowered a cost.
std::span<const Overlay::Arc* const> WitnessSearch::relax(NodeId node) {
  const std::span<const Arc> arcs = graph_.arcs(forward, node);
  if (is_hub(arcs)) return {};
  const Cost cost = costs_[node];
  const Cost too_dear = entry_cost_ + exits_.back().cost + 1;
  // Nothing tells which arcs will, so they are gathered without a branch.
  std::size_t count = 0;
  for (const Arc& arc : arcs) {
    improving_[count] = &arc;
    count += (cost + arc.cost < std::min(costs_[arc.to], too_dear)) & (arc.to != avoided_);
  }
  const auto improving = std::span(improving_).first(count);
  for (const Arc* arc : improving) lower(arc->to, cost + arc->cost);
  return improving;
}

void WitnessSearch::queue(std::span<const Arc* const> arcs) {
  for (const Arc* arc : arcs) {
    const Cost cost = costs_[arc->to];
    const auto could_witness = [&](const Arc& exit) {
      return cost + (*lower_bound_)(arc->to, exit.to) <= entry_cost_ + exit.cost;
    };
    if (lower_bound_ == nullptr || std::ranges::any_of(exits_, could_witness)) {
      open_.push({.f = cost, .node = arc->to});
    }
  }
}

bool WitnessSearch::reached_within_an_arc(const Arc& exit) const {
  const std::span<const Arc> arcs = graph_.arcs(backward, exit.to);
  return !is_hub(arcs) && std::ranges::any_of(arcs, [&](const Arc& last) {
    return costs_[last.to] + last.cost <= entry_cost_ + exit.cost;
  });
}

}  // namespace starbench::hierarchy
