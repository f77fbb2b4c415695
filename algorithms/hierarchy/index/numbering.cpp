#include "algorithms/hierarchy/index/numbering.hpp"

#include <algorithm>
#include <numeric>

namespace starbench::hierarchy {
namespace {

/// The arcs of a contracted graph, turned round so that they lead down, to be taken one by one.
class DownwardArcs {
 public:
  DownwardArcs(const Overlay& graph, std::span<const NodeId> order) : first_(graph.size() + 1) {
    std::vector<NodeId> ranks(graph.size());
    for (NodeId rank = 0; rank < graph.size(); ++rank) ranks[order[rank]] = rank;
    const auto for_each_arc = [&](auto visit) {
      for (const NodeId lower : order) {
        for (const Side side : graph.distinct_sides()) {
          // A core's arcs lead both ways.
          for (const Overlay::Arc& arc : graph.arcs(side, lower)) {
            if (ranks[arc.to] > ranks[lower]) visit(lower, arc.to);
          }
        }
      }
    };
    for_each_arc([&](NodeId, NodeId higher) { ++first_[higher + 1]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    end_ = first_;
    lower_.resize(first_.back());
    for_each_arc([&](NodeId lower, NodeId higher) { lower_[end_[higher]++] = lower; });
  }

  /// The highest of the nodes below `node` that has not been taken from it, or `no_node`.
  NodeId take(NodeId node) { return end_[node] == first_[node] ? no_node : lower_[--end_[node]]; }

 private:
  std::vector<std::size_t> first_;
  std::vector<std::size_t> end_;
  std::vector<NodeId> lower_;
};

}  // namespace

std::vector<NodeId> in_memory_order(const Overlay& graph, std::span<const NodeId> order, NodeId top_size) {
  DownwardArcs arcs(graph, order);
  std::vector<bool> is_visited(graph.size());
  std::vector<NodeId> nodes;
  nodes.reserve(graph.size());
  std::vector<NodeId> stack;
  const auto visit = [&](NodeId node) {
    if (!is_visited[node]) stack.push_back(node);
    is_visited[node] = true;
  };
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    for (visit(order[rank - 1]); !stack.empty();) {
      if (const NodeId lower = arcs.take(stack.back()); lower != no_node) {
        visit(lower);
      } else {
        nodes.push_back(stack.back());
        stack.pop_back();
      }
    }
  }

  std::vector<bool> is_top(graph.size());
  for (const NodeId node : order.last(top_size)) is_top[node] = true;
  std::stable_partition(nodes.begin(), nodes.end(), [&](NodeId node) { return !is_top[node]; });
  const bool top_is_core = graph.remaining_arcs() > 0;
  if (top_is_core) std::ranges::sort(std::span(nodes).last(top_size));
  return nodes;
}

}  // namespace starbench::hierarchy
