#include "algorithms/hierarchy/index/upward_graph.hpp"

#include <algorithm>
#include <cassert>

#include "algorithms/hierarchy/index/numbering.hpp"
#include "algorithms/support/bytes.hpp"
#include "algorithms/support/cancellation.hpp"

namespace starbench::hierarchy {

UpwardGraph::UpwardGraph(const Overlay& graph, std::span<const NodeId> order, NodeId top_size,
                         PointPacking packing, std::span<const PackedPoint> points)
    : first_of_top_(graph.size() - top_size), numbers_(graph.size()), arc_paths_(packing) {
  const std::vector<NodeId> nodes = in_memory_order(graph, order, top_size);
  for (NodeId i = 0; i < size(); ++i) numbers_[nodes[i]] = i;
  for (NodeId rank = size(); rank > first_of_top_; --rank) top_downward_.push_back(number(order[rank - 1]));
  reserve(graph);
  for (const Side side : graph.distinct_sides()) lay_out(graph, side, nodes, points);
  nodes_.shrink_to_fit();

  for (const NodeId node : order) {
    throw_if_cancelled();
    for (const Side side : graph.distinct_sides()) add_arc_paths(graph, side, node);
  }
  arc_paths_.shrink_to_fit();
}

/// Growing by doubling would take up to three times the memory.
void UpwardGraph::reserve(const Overlay& graph) {
  std::size_t arcs = 0;
  std::size_t words = 0;
  for (const Side side : graph.distinct_sides()) {
    for (NodeId node = 0; node < graph.size(); ++node) {
      arcs += graph.arcs(side, node).size();
      for (const Overlay::Arc& arc : graph.arcs(side, node)) words += ArcPaths::usual_words(arc.hops);
    }
  }
  arcs_.reserve(arcs);
  arc_paths_.reserve(words);
}

void UpwardGraph::lay_out(const Overlay& graph, Side side, std::span<const NodeId> nodes,
                          std::span<const PackedPoint> points) {
  first_node_[side] = nodes_.size();
  for (const NodeId node : nodes) {
    nodes_.push_back({static_cast<std::uint32_t>(arcs_.size()), points[node]});
    for (const Overlay::Arc& arc : graph.arcs(side, node)) arcs_.push_back({arc.cost, number(arc.to), 0});
  }
  nodes_.push_back({static_cast<std::uint32_t>(arcs_.size()), 0});
}

void UpwardGraph::add_arc_paths(const Overlay& graph, Side side, NodeId node) {
  const NodeId from = number(node);
  std::uint32_t index = nodes_[first_node_[side] + from].first_arc;
  for (const Overlay::Arc& arc : graph.arcs(side, node)) {
    const NodeId to = number(arc.to);
    assert(to > from || to >= first_of_top_);
    const auto half = [&](Side parent_and_arc, NodeId end) {
      return arc_path(parent_and_arc, number(arc.middle), end);
    };
    arcs_[index++].arc_path = arc.middle == no_node
                                  ? arc_paths_.add_edge(packed_point(from), packed_point(to))
                                  : arc_paths_.add_shortcut(half(opposite(side), from), half(side, to));
  }
}

std::size_t UpwardGraph::bytes() const {
  return bytes_of(numbers_, top_downward_, nodes_, arcs_) + arc_paths_.bytes();
}

}  // namespace starbench::hierarchy
