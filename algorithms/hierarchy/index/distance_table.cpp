#include "algorithms/hierarchy/index/distance_table.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "algorithms/support/cancellation.hpp"

namespace starbench::hierarchy {

NodeId DistanceTable::size_for(const Overlay& graph) {
  std::size_t arcs = 0;
  for (NodeId node = 0; node < graph.size(); ++node) arcs += graph.arcs(forward, node).size();
  // So the table grows no faster than the hierarchy, and stops at 42 MB, or half that if symmetric.
  const auto balanced = static_cast<NodeId>(6 * std::sqrt(graph.symmetric() ? 2 * arcs : arcs));
  return std::min({graph.size() / 2, balanced, max_size});
}

// A shortest path to a higher node starts upward, and one to a lower node ends downward. So a row needs only
// the rows of higher nodes and its own earlier entries.
DistanceTable::DistanceTable(const UpwardGraph& graph)
    : symmetric_(graph.symmetric()),
      first_(graph.first_of_top()),
      size_(graph.size() - first_),
      costs_(symmetric_ ? size_ * (size_ + 1) / 2 : size_ * size_),
      hops_(costs_.size()) {
  const std::span<const NodeId> nodes = graph.top_downward();
  for (std::size_t row = 0; row < size_; ++row) {
    throw_if_cancelled();
    const NodeId from = nodes[row];
    for (std::size_t column = 0; column < (symmetric_ ? row : size_); ++column) {
      if (column == row) continue;
      const NodeId to = nodes[column];
      const bool descends = column > row;
      const auto arcs = descends ? graph.arcs(backward, to) : graph.arcs(forward, from);
      Cost best = unreached;
      std::size_t best_index = 0;
      for (std::size_t i = 0; i < arcs.size(); ++i) {
        const Cost via = arcs[i].cost + (descends ? cost(from, arcs[i].to) : cost(arcs[i].to, to));
        best_index = via < best ? i : best_index;
        best = std::min(via, best);
      }
      costs_[cell(from, to)] = best;
      hops_[cell(from, to)] = mirrored({descends, static_cast<std::uint16_t>(best_index)}, from, to);
      assert(hops_[cell(from, to)].index == best_index && "a node of the top has arcs only within it");
    }
  }
}

}  // namespace starbench::hierarchy
