#pragma once

#include "algorithms/open_lists/open_list.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench {

enum class Takes : bool { oldest, newest };

/// Ignores priorities: a queue for breadth-first search, a stack for depth-first search.
template <Takes takes>
class ArrivalOrder {
 public:
  explicit ArrivalOrder(NodeId nodes) : nodes_(nodes) { nodes_.clear(); }

  void push(const OpenEntry& entry) { nodes_.push_back(entry.node); }
  NodeId pop() {
    if constexpr (takes == Takes::oldest) return nodes_[taken_++];
    const NodeId newest = nodes_.back();
    nodes_.pop_back();
    return newest;
  }
  std::size_t size() const { return nodes_.size() - taken_; }
  void clear() {
    nodes_.clear();
    taken_ = 0;
  }
  std::size_t bytes() const { return bytes_of(nodes_); }

 private:
  std::vector<NodeId> nodes_;
  std::size_t taken_ = 0;
};

}  // namespace starbench
