#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <vector>

#include "algorithms/support/bytes.hpp"

namespace starbench {

/// The cells that Dijkstra has reached by one kind of step, first in and first out. The queue creeps along an
/// array, and moves back to the start when it reaches the end.
class StepQueue {
 public:
  /// The lower 32 bits of g, above the cell.
  using Entry = std::uint64_t;
  /// By their difference, as g wraps round.
  static bool is_before(Entry a, Entry b) { return static_cast<std::int64_t>(a - b) < 0; }

  /// The most that one expansion can push.
  static constexpr std::size_t most_steps = 4;
  /// What some steps add to their parent's entry, as a vector.
  struct Batch {
    Entry changes [[gnu::vector_size(most_steps * sizeof(Entry)), gnu::aligned(8)]];
  };

  explicit StepQueue(std::size_t room) : entries_(room + 2 * most_steps) { clear(); }
  StepQueue(StepQueue&&) noexcept = default;

  bool empty() const { return head_ == tail_; }
  Entry front() const { return *head_; }
  Entry pop() { return *head_++; }

  void push(Entry entry) { *tail_++ = entry; }
  /// Pushes the first `count` steps. Writing all four saves branching on that.
  void push(Entry parent, const Batch& batch, std::size_t count) {
    assert(tail_ <= last_room_);
    const auto entries = parent + batch.changes;
    std::memcpy(tail_, &entries, sizeof entries);
    tail_ += count;
  }
  /// Keeps a sorted queue sorted.
  void insert(Entry entry) {
    Entry* hole = tail_++;
    for (; is_before(entry, hole[-1]) && hole != head_; --hole) *hole = hole[-1];
    *hole = entry;
  }

  /// Place 0 stays empty, so that `insert` always has a place to look back at.
  void clear() {
    head_ = tail_ = entries_.data() + 1;
    last_room_ = entries_.data() + entries_.size() - most_steps;
  }
  /// For one more expansion's pushes.
  void make_room() {
    if (tail_ > last_room_) [[unlikely]]
      move_back();
  }
  std::size_t bytes() const { return bytes_of(entries_); }

 private:
  [[gnu::noinline]] void move_back() {
    const auto size = static_cast<std::size_t>(tail_ - head_);
    std::memmove(entries_.data() + 1, head_, size * sizeof(Entry));
    if (2 * size >= entries_.size()) entries_.resize(2 * entries_.size());
    clear();
    tail_ += size;
  }

  std::vector<Entry> entries_;
  Entry* head_ = nullptr;
  Entry* tail_ = nullptr;
  /// The last place at which one expansion's pushes fit.
  Entry* last_room_ = nullptr;
};

}  // namespace starbench
