#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <vector>

#include "algorithms/hierarchy/contraction/overlay.hpp"
#include "algorithms/hierarchy/index/arc_paths.hpp"
#include "algorithms/support/prefetch.hpp"

namespace starbench::hierarchy {

/// A node of the top that one side of a query has reached, at this cost from its end.
struct AccessNode {
  Cost cost;
  NodeId node;
  PackedPoint point;
};
/// By side.
using AccessNodes = std::array<std::span<AccessNode>, 2>;

/// A contracted graph laid out for queries. Below the top, its nodes are numbered so that every arc leads to
/// a higher number. See `in_memory_order`.
class UpwardGraph {
 public:
  struct Arc {
    Cost cost;
    NodeId to;
    ArcPathId arc_path;
  };

  /// `order` is what `contract(graph)` returned. Its last `top_size` nodes become the top.
  UpwardGraph(const Overlay& graph, std::span<const NodeId> order, NodeId top_size, PointPacking packing,
              std::span<const PackedPoint> points);

  NodeId size() const { return static_cast<NodeId>(numbers_.size()); }
  /// Whether the two sides share their arcs.
  bool symmetric() const { return first_node_[backward] == 0; }
  NodeId first_of_top() const { return first_of_top_; }
  /// The top's nodes, each after all that its arcs lead to.
  std::span<const NodeId> top_downward() const { return top_downward_; }
  /// The number given to a node of the overlay.
  NodeId number(NodeId node) const { return numbers_[node]; }
  PackedPoint packed_point(NodeId node) const { return nodes_[node].point; }
  std::span<const Arc> arcs(Side side, NodeId node) const {
    const Node* at = &nodes_[first_node_[side] + node];
    return {arcs_.data() + at[0].first_arc, arcs_.data() + at[1].first_arc};
  }
  /// Starts to fetch what `packed_point` and `arcs` first read.
  void prefetch(NodeId node) const { prefetch_line(&nodes_[node]); }
  /// Starts to fetch as many arcs as a high node tends to have. Counting them would cost a branch.
  void prefetch_arcs(Side side, NodeId node) const {
    constexpr std::size_t usual_arcs = 20;
    constexpr std::size_t arcs_a_line = 64 / sizeof(Arc);
    for (std::size_t i = 0; i < usual_arcs; i += arcs_a_line) prefetch_line(arcs(side, node).data() + i);
  }
  /// The arc must exist.
  ArcPathId arc_path(Side side, NodeId from, NodeId to) const {
    const auto arc = std::ranges::find(arcs(side, from), to, &Arc::to);
    assert(arc != arcs(side, from).end());
    return arc->arc_path;
  }
  const ArcPaths& arc_paths() const { return arc_paths_; }
  std::size_t bytes() const;

 private:
  struct Node {
    std::uint32_t first_arc;
    PackedPoint point;
  };

  void reserve(const Overlay& graph);
  void lay_out(const Overlay& graph, Side side, std::span<const NodeId> nodes,
               std::span<const PackedPoint> points);
  void add_arc_paths(const Overlay& graph, Side side, NodeId node);

  NodeId first_of_top_;
  std::vector<NodeId> numbers_;
  std::vector<NodeId> top_downward_;
  /// Each side's nodes and one more, where their arcs end. A symmetric graph has the forward side alone.
  std::vector<Node> nodes_;
  std::array<std::size_t, 2> first_node_{};
  std::vector<Arc> arcs_;
  ArcPaths arc_paths_;
};

}  // namespace starbench::hierarchy
