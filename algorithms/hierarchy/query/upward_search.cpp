#include "algorithms/hierarchy/query/upward_search.hpp"

#include <algorithm>

#include "algorithms/support/bytes.hpp"

namespace starbench::hierarchy {

UpwardSearch::UpwardSearch(const UpwardGraph& graph, PointPacking packing, Side side)
    : graph_(graph),
      packing_(packing),
      side_(side),
      labels_(graph.size()),
      reached_(graph.size()),
      access_nodes_(graph.size() - graph.first_of_top()),
      open_(graph.first_of_top() + 1),
      expanded_(graph.first_of_top()) {
  clear();
}

void UpwardSearch::clear() {
  for (const NodeId node : reached()) labels_[node].cost = unreached;
  reached_.clear();
  access_nodes_.clear();
  opened_count_ = 0;
  swept_up_to_ = 0;
  expanded_.clear();
}

void UpwardSearch::open_new_nodes(const UpwardSearch& other, QueryState& query) {
  const std::span<const NodeId> nodes = reached().subspan(opened_count_);
  const NodeId top = graph_.first_of_top();
  std::uint64_t untouched = 0;
  std::uint64_t newly_open = 0;
  // Copies, as the stores below could otherwise be taken to change them.
  const auto [start, goal] = query.packed_ends;
  const NodeId swept = other.swept_up_to_;
  for (const NodeId node : nodes) {
    const bool ours_alone = other.labels_[node].cost == unreached;
    const PackedPoint point = graph_.packed_point(node);
    untouched += ours_alone & (point != start) & (point != goal);
    newly_open += ours_alone | (node < swept);
    graph_.prefetch_arcs(side_, std::min(node, top));
    open_.insert(std::min(node, top));
    access_nodes_.push_if(node >= top, {.node = node});
  }
  opened_count_ = reached_.size();
  query.counters.touched += untouched;
  query.open += newly_open;
}

/// Offers the path on which the sides meet at `node`, and tells whether a better one could go on from there.
inline bool UpwardSearch::may_improve(NodeId node, const UpwardSearch& other, QueryState& query) const {
  const Cost cost = labels_[node].cost;
  query.offer(cost + other.labels_[node].cost, node, node);
  return cost < query.best && !(query.is_end(graph_.packed_point(node)) && cost > 0);
}

/// Stall-on-demand: whether a way down from a higher node is cheaper. Then no shortest path climbs through
/// `node`.
inline bool UpwardSearch::is_stalled(NodeId node) const {
  Cost from_above = unreached;
  for (const UpwardGraph::Arc& arc : graph_.arcs(opposite(side_), node)) {
    from_above = std::min(from_above, labels_[arc.to].cost + arc.cost);
  }
  return from_above < labels_[node].cost;
}

inline void UpwardSearch::expand(NodeId node, const UpwardSearch& other, QueryState& query) {
  const Cost cost = labels_[node].cost;
  const Point point = packing_.unpack(graph_.packed_point(node));
  const std::span<const UpwardGraph::Arc> arcs = graph_.arcs(side_, node);
  if (query.observer != nullptr) {
    for (const UpwardGraph::Arc& arc : arcs) {
      if (cost + arc.cost >= labels_[arc.to].cost) continue;
      query.report_reached(packing_.unpack(graph_.packed_point(arc.to)), point, cost + arc.cost);
    }
  }
  for (const UpwardGraph::Arc& arc : arcs) relax(arc.to, cost + arc.cost, node, arc.arc_path);
  open_new_nodes(other, query);

  expanded_.push_back(node);
  if (other.labels_[node].cost != unreached && std::ranges::binary_search(other.expanded_, node)) {
    ++query.counters.reopened;
  }
  query.count_expansion(point, arcs.size());
}

[[gnu::flatten]] std::span<AccessNode> UpwardSearch::sweep(const UpwardSearch& other, QueryState& query) {
  query.report_side(side_);
  open_.drain([&](NodeId node) {
    if (node == graph_.first_of_top()) return;
    query.open -= (other.labels_[node].cost == unreached) | (node < other.swept_up_to_);
    if (!may_improve(node, other, query)) return;
    // What an expansion will read is fetched along with the labels that stalling reads.
    for (const UpwardGraph::Arc& arc : graph_.arcs(side_, node)) {
      graph_.prefetch(arc.to);
      __builtin_prefetch(&other.labels_[arc.to]);
    }
    if (!is_stalled(node)) expand(node, other, query);
  });
  swept_up_to_ = graph_.first_of_top();
  const std::span<AccessNode> access_nodes = access_nodes_.items();
  std::size_t kept = 0;
  for (const AccessNode& access : access_nodes) {
    const NodeId node = access.node;
    if (may_improve(node, other, query))
      access_nodes[kept++] = {labels_[node].cost, node, graph_.packed_point(node)};
  }
  return access_nodes.first(kept);
}

Source UpwardSearch::trace(NodeId node, std::vector<ArcPathId>& arc_paths) const {
  for (;;) {
    const NodeId parent = labels_[node].parent();
    const ArcPathId arc_path = labels_[node].arc_path();
    if (parent == no_node) {
      std::ranges::reverse(arc_paths);
      return {node, arc_path};
    }
    graph_.arc_paths().prefetch(arc_path);
    arc_paths.push_back(arc_path);
    node = parent;
  }
}

std::size_t UpwardSearch::bytes() const {
  return bytes_of(labels_, expanded_) + reached_.bytes() + access_nodes_.bytes() + open_.bytes();
}

}  // namespace starbench::hierarchy
