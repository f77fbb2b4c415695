#pragma once

#include <algorithm>
#include <utility>

#include "algorithms/open_lists/open_list.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench {

/// A 4-ary heap. A new least entry waits in front of it: A* often takes that next, and then nothing is
/// sifted.
class Heap {
 public:
  explicit Heap(NodeId nodes) : entries_(nodes / 16 + 16, none) {}

  void push(OpenEntry entry) {
    if (has_front_) {
      if (entry < front_) std::swap(entry, front_);
    } else if (entry < entries_[0]) {
      front_ = entry;
      has_front_ = true;
      return;
    }
    if (count_ + arity >= entries_.size()) [[unlikely]]
      entries_.resize(2 * entries_.size(), none);
    sift_up(count_++, entry);
  }

  NodeId pop() {
    if (std::exchange(has_front_, false)) return front_.node;
    OpenEntry* entries = entries_.data();
    const NodeId least = entries[0].node;
    const std::size_t count = --count_;
    const OpenEntry last = std::exchange(entries[count], none);
    if (count == 0) return least;

    // The hole goes all the way down, since the last entry most likely belongs near the bottom.
    std::size_t hole = 0;
    for (std::size_t first = 1; first < count; first = hole * arity + 1) {
      const std::size_t left = first + (entries[first + 1] < entries[first]);
      const std::size_t right = first + 2 + (entries[first + 3] < entries[first + 2]);
      const std::size_t child = left + (right - left) * (entries[right] < entries[left]);
      entries[hole] = entries[child];
      hole = child;
    }
    sift_up(hole, last);
    return least;
  }

  /// The list must not be empty.
  const OpenEntry& top() const { return has_front_ ? front_ : entries_[0]; }
  std::size_t size() const { return count_ + has_front_; }
  void clear() {
    std::fill_n(entries_.begin(), std::exchange(count_, 0), none);
    has_front_ = false;
  }
  std::size_t bytes() const { return bytes_of(entries_); }

 private:
  static constexpr std::size_t arity = 4;
  /// Fills the unused places, so that a node always has four children to compare.
  static constexpr OpenEntry none{0, infinite_cost, 0};

  void sift_up(std::size_t hole, const OpenEntry& entry) {
    OpenEntry* entries = entries_.data();
    while (hole > 0 && entry < entries[(hole - 1) / arity]) {
      entries[hole] = entries[(hole - 1) / arity];
      hole = (hole - 1) / arity;
    }
    entries[hole] = entry;
  }

  std::vector<OpenEntry> entries_;
  std::size_t count_ = 0;
  OpenEntry front_ = none;
  bool has_front_ = false;
};

}  // namespace starbench
