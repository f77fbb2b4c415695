#pragma once

#include <algorithm>
#include <array>

#include "algorithms/hierarchy/graph/edge.hpp"
#include "algorithms/hierarchy/graph/point_packing.hpp"
#include "algorithms/registry/searcher.hpp"
#include "algorithms/support/cancellation.hpp"

namespace starbench::hierarchy {

/// Where a path enters the hierarchy, and the gateway or end from which it comes there.
struct Source {
  NodeId node;
  PackedPoint from;
};
/// A source, at this cost from its end.
struct Entrance {
  Cost cost;
  Source source;
};

/// What the two sides of a query share.
struct QueryState {
  /// By side: the start, then the goal.
  std::array<Point, 2> ends;
  std::array<PackedPoint, 2> packed_ends;
  Observer* observer;

  /// The cost of the best path so far. Any path is cheaper than it begins.
  Cost best = max_path_cost;
  /// Where that path leaves each side: one node twice, or two of the top.
  std::array<NodeId, 2> meeting_node{no_node, no_node};
  /// If it has no meeting: the ends, or gateways, between which it crosses free space.
  std::array<PackedPoint, 2> crossing = packed_ends;

  Counters counters{.touched = 2, .peak_open = 1};
  /// Nodes that have been reached and are waiting. One that waits on both sides counts once.
  std::uint64_t open = 0;

  bool has_path() const { return best < max_path_cost; }
  bool is_end(PackedPoint point) const {
    return (point == packed_ends[forward]) | (point == packed_ends[backward]);
  }

  /// A path that leaves the forward side at `from` and joins the backward side at `to`.
  void offer(Cost cost, NodeId from, NodeId to) {
    if (cost >= best) return;
    best = cost;
    meeting_node = {from, to};
  }
  void report_side(Side side) const {
    if (observer != nullptr) observer->turned(side == backward);
  }
  void report_reached(Point node, Point parent, Cost cost) const {
    if (observer != nullptr) observer->reached(node, parent, cost, 0, cost);
  }
  void count_expansion(Point node, std::size_t successors) {
    throw_if_cancelled();
    ++counters.expanded;
    counters.generated += successors;
    counters.peak_open = std::max(counters.peak_open, open);
    if (observer != nullptr) observer->expanded(node, counters);
  }
};

}  // namespace starbench::hierarchy
