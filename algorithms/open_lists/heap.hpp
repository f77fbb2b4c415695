#pragma once

#include <algorithm>
#include <cassert>
#include <utility>

#include "algorithms/open_lists/open_list.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench {

/// A 4-ary heap rooted at place 1, so the children of place p begin at 4p - 2. Two things spare A* many
/// sifts:
///
/// - A new least entry waits above the root, at place 0, the *front*. It is often the next to be taken.
/// - A popped root stays in its place, *spent*, until the next push can replace it.
///
/// If the heap is `indexed`, pushing a queued node lowers its entry in place: decrease-key.
template <bool indexed>
class FourAryHeap {
 public:
  explicit FourAryHeap(NodeId nodes)
      : entries_(typical_room(nodes), last), places_(indexed ? nodes : 0, nowhere) {
    entries_[0] = first;
  }

  void push(const OpenEntry& entry) { push(entry, is_queued(entry.node)); }
  /// For a caller that knows whether the node is `queued`, which saves a cache miss.
  void push(const OpenEntry& entry, bool queued) {
    assert(queued == is_queued(entry.node));
    assert(!(queued && entries_[places_[entry.node]] < entry) && "an entry may only be lowered");
    if (entry.f <= entries_[1].f && entry < entries_[1]) {
      if (!has_front_ && !queued) {
        has_front_ = true;
        return put(0, entry);
      }
      if (root_is_spent_) drop_root();
    }
    if (queued) return sift_up(places_[entry.node], entry);
    if (root_is_spent_) return replace_root(entry);
    if (end_ + arity >= entries_.size()) [[unlikely]]
      entries_.resize(2 * entries_.size(), last);
    sift_up(end_++, entry);
  }

  NodeId pop() {
    assert(size() > 0);
    if (!has_front_ && root_is_spent_) drop_root();
    const NodeId least = entries_[has_front_ ? 0 : 1].node;
    if constexpr (indexed) places_[least] = nowhere;
    if (std::exchange(has_front_, false)) {
      entries_[0] = first;
    } else if constexpr (indexed) {
      root_is_spent_ = true;
    } else {
      drop_root();
    }
    return least;
  }

  /// The list must not be empty.
  const OpenEntry& top() {
    if (indexed && !has_front_ && root_is_spent_) drop_root();
    return entries_[has_front_ ? 0 : 1];
  }
  /// Null if the node is not queued.
  const OpenEntry* find(NodeId node) const requires indexed {
    return is_queued(node) ? &entries_[places_[node]] : nullptr;
  }
  /// In no particular order.
  template <class Visit>
  void for_each(Visit visit) const {
    if (has_front_) visit(entries_[0]);
    for (std::size_t place = root_is_spent_ ? 2 : 1; place < end_; ++place) visit(entries_[place]);
  }
  std::size_t size() const { return end_ - 1 + has_front_ - root_is_spent_; }
  void clear() {
    if (has_front_) pop();
    root_is_spent_ = false;
    while (end_ > 1) {
      const NodeId node = std::exchange(entries_[--end_], last).node;
      if constexpr (indexed) places_[node] = nowhere;
    }
  }
  std::size_t bytes() const { return bytes_of(entries_, places_); }

 private:
  static constexpr std::size_t arity = 4;
  static constexpr std::uint32_t nowhere = ~0U;
  /// Vacant places hold these, so that sifting stops at the top and always finds four children below.
  static constexpr OpenEntry first = OpenEntry::first();
  static constexpr OpenEntry last = OpenEntry::last();

  bool is_queued(NodeId node) const { return indexed && places_[node] != nowhere; }

  void put(std::size_t place, const OpenEntry& entry) {
    entries_[place] = entry;
    if constexpr (indexed) places_[entry.node] = static_cast<std::uint32_t>(place);
  }

  void drop_root() {
    const OpenEntry moved = std::exchange(entries_[--end_], last);
    root_is_spent_ = false;
    if (end_ > 1) replace_root(moved);
  }

  /// The hole goes all the way down, since the entry most likely belongs near the bottom.
  void replace_root(const OpenEntry& entry) {
    root_is_spent_ = false;
    const OpenEntry* entries = entries_.data();
    std::size_t hole = 1;
    for (std::size_t child = 2, end = end_; child < end; child = hole * arity - 2) {
      const std::size_t best = child + least_of_four(entries + child);
      put(std::exchange(hole, best), entries[best]);
    }
    sift_up(hole, entry);
  }

  /// Its index, by a tournament. It is all arithmetic, since a branch would be guessed wrongly half the time.
  static std::size_t least_of_four(const OpenEntry* four) {
    const std::size_t left = four[1] < four[0];
    const std::size_t right = 2 + (four[3] < four[2]);
    const std::size_t right_wins = four[right] < four[left];
    return left + ((right - left) & -right_wins);
  }

  void sift_up(std::size_t hole, const OpenEntry entry) {
    for (std::size_t parent = (hole + 2) / arity; hole > 0 && entry < entries_[parent];
         parent = (hole + 2) / arity) {
      put(std::exchange(hole, parent), entries_[parent]);
    }
    put(hole, entry);
  }

  std::vector<OpenEntry> entries_;
  std::vector<std::uint32_t> places_;
  std::size_t end_ = 1;
  bool has_front_ = false;
  bool root_is_spent_ = false;
};

using Heap = FourAryHeap<false>;
using IndexedHeap = FourAryHeap<true>;

}  // namespace starbench
