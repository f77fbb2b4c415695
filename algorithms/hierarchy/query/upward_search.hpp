#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "algorithms/hierarchy/index/upward_graph.hpp"
#include "algorithms/hierarchy/query/node_set.hpp"
#include "algorithms/hierarchy/query/query_state.hpp"
#include "algorithms/support/fixed_list.hpp"

namespace starbench::hierarchy {

/// One side of a query, from its end up to the top. Arcs lead to higher numbers, so taking nodes in the order
/// of their numbers settles each once, with no priority queue.
class UpwardSearch {
 public:
  UpwardSearch(const UpwardGraph& graph, PointPacking packing, Side side);

  void clear();
  /// Returns whether that is the cheapest way to the node so far.
  bool enter(Source source, Cost cost) {
    if (cost >= labels_[source.node].cost) return false;
    relax(source.node, cost, no_node, source.from);
    return true;
  }
  /// Opens the nodes that have been reached since the last call.
  void open_new_nodes(const UpwardSearch& other, QueryState& query);
  /// Expands all that is worth it below the top, and returns the access nodes that may lead to a better path.
  std::span<AccessNode> sweep(const UpwardSearch& other, QueryState& query);

  std::span<const NodeId> reached() const { return reached_.items(); }
  Cost cost(NodeId node) const { return labels_[node].cost; }
  /// Fills the empty `paths` with those that lead up to `node`, the lowest first.
  Source trace(NodeId node, std::vector<ArcPathId>& arc_paths) const;
  std::size_t bytes() const;

 private:
  struct Label {
    Cost cost = unreached;
    /// In one word, the two are updated without a branch. A source has `no_node` and the point that it is
    /// entered from.
    std::uint64_t parent_and_arc = 0;

    NodeId parent() const { return static_cast<NodeId>(parent_and_arc); }
    ArcPathId arc_path() const { return static_cast<ArcPathId>(parent_and_arc >> 32); }
    void improve(Cost new_cost, NodeId new_parent, ArcPathId new_arc_path) {
      const std::uint64_t offered = std::uint64_t{new_arc_path} << 32 | new_parent;
      const std::uint64_t keep_mask = -static_cast<std::uint64_t>(cost <= new_cost);
      parent_and_arc = (parent_and_arc & keep_mask) | (offered & ~keep_mask);
      cost = std::min(cost, new_cost);
    }
  };

  void relax(NodeId node, Cost cost, NodeId parent, ArcPathId arc_path) {
    assert(cost < unreached);
    reached_.push_if(labels_[node].cost == unreached, node);
    labels_[node].improve(cost, parent, arc_path);
  }
  bool may_improve(NodeId node, const UpwardSearch& other, QueryState& query) const;
  bool is_stalled(NodeId node) const;
  void expand(NodeId node, const UpwardSearch& other, QueryState& query);

  const UpwardGraph& graph_;
  PointPacking packing_;
  Side side_;
  std::vector<Label> labels_;
  FixedList<NodeId> reached_;
  FixedList<AccessNode> access_nodes_;
  /// How many of the reached nodes have been opened.
  std::size_t opened_count_ = 0;
  /// Before and after the sweep, the open nodes are the reached ones from this number up.
  NodeId swept_up_to_ = 0;
  /// Nodes of the top are never expanded. To spare a branch they are all inserted as its first node.
  NodeSet open_;
  std::vector<NodeId> expanded_;
};

}  // namespace starbench::hierarchy
