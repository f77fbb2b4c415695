#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "algorithms/hierarchy/index/upward_graph.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench::hierarchy {

/// The distances between the nodes at the top of a hierarchy, where most searches would spend most time.
class DistanceTable {
 public:
  /// The arc at one end of a shortest path: a forward arc of its first node, or a backward arc of its last.
  struct Hop {
    std::uint16_t backward : 1;
    std::uint16_t index : 15;
  };

  static constexpr NodeId max_size = 2048;
  /// How many of a contracted graph's nodes the top should have.
  static NodeId size_for(const Overlay& graph);
  /// An empty one, for a top that is crossed in some other way.
  DistanceTable() = default;
  explicit DistanceTable(const UpwardGraph& graph);

  /// `unreached` where there is no path.
  Cost cost(NodeId from, NodeId to) const { return costs_[cell(from, to)]; }
  Hop hop(NodeId from, NodeId to) const { return mirrored(hops_[cell(from, to)], from, to); }
  std::size_t bytes() const { return bytes_of(costs_, hops_); }

 private:
  std::size_t cell(NodeId from, NodeId to) const {
    assert(from - first_ < size_ && to - first_ < size_);
    const std::size_t row = from - first_;
    const std::size_t column = to - first_;
    if (!symmetric_) return row * size_ + column;
    const std::size_t greater = std::max(row, column);
    return greater * (greater + 1) / 2 + std::min(row, column);
  }
  /// A cell below the diagonal stands for the one above it too, with the path's ends swapped.
  Hop mirrored(Hop hop, NodeId from, NodeId to) const {
    hop.backward ^= symmetric_ & (from < to);
    return hop;
  }

  /// Then only the cells up to the diagonal are stored.
  bool symmetric_ = false;
  NodeId first_ = 0;
  std::size_t size_ = 0;
  std::vector<Cost> costs_;
  std::vector<Hop> hops_;
};

}  // namespace starbench::hierarchy
