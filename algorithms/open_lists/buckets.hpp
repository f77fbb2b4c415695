#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

#include "algorithms/open_lists/heap.hpp"

namespace starbench {

/// A calendar queue. An entry a little above the current f is linked into a ring of narrow ranges of f, with
/// no comparison, and each range is sorted when its turn comes. Any other entry goes to a heap, so the order
/// is exact whatever is pushed, and fast when f rises steadily. The first pushes of a search set the ranges'
/// width.
class Buckets {
 public:
  explicit Buckets(NodeId nodes)
      : heads_(slots),
        links_(warm_vector<Link>(nodes)),
        sorted_(warm_vector<OpenEntry>(nodes / 16)),
        others_(nodes) {
    clear();
  }

  void push(const OpenEntry& entry) {
    if (rises_ < rises_to_measure) [[unlikely]]
      return measure_and_push(entry);
    const Cost range = entry.f >> shift_;
    if (range <= current_ || range >= current_ + Cost{slots}) {
      if (range <= current_ && (sorted_.empty() || entry < sorted_.back())) return sorted_.push_back(entry);
      return others_.push(entry);
    }
    if (free_ == 0) [[unlikely]] {
      free_ = static_cast<std::uint32_t>(links_.size());
      links_.emplace_back();
    }
    const std::size_t slot = static_cast<std::size_t>(range) % slots;
    const std::uint32_t link = std::exchange(free_, links_[free_].next);
    links_[link] = {entry.tie, entry.f, entry.node, std::exchange(heads_[slot], link)};
    used_[slot / 64] |= std::uint64_t{1} << slot % 64;
    ++linked_;
  }

  NodeId pop() {
    if (sorted_.empty() && linked_ > 0) open_next_range();
    if (others_.size() > 0 && (sorted_.empty() || others_.top() < sorted_.back())) {
      current_ = std::max(current_, others_.top().f >> shift_);
      return others_.pop();
    }
    const NodeId least = sorted_.back().node;
    sorted_.pop_back();
    return least;
  }

  std::size_t size() const { return linked_ + sorted_.size() + others_.size(); }
  void clear() {
    for (std::size_t word = 0; word < used_.size(); ++word) {
      for (; used_[word] != 0; used_[word] &= used_[word] - 1)
        heads_[word * 64 + std::countr_zero(used_[word])] = 0;
    }
    links_.resize(1);
    sorted_.clear();
    others_.clear();
    linked_ = free_ = 0;
    current_ = mean_rise_ = shift_ = rises_ = 0;
  }
  std::size_t bytes() const { return bytes_of(heads_, links_, sorted_) + others_.bytes(); }

 private:
  static constexpr std::size_t slots = 8192;
  static constexpr std::uint64_t ranges_a_rise = 2048;
  static constexpr int rises_to_measure = 64;

  /// Numbered from 1; 0 ends a list.
  struct Link {
    std::uint64_t tie = 0;
    Cost f = 0;
    NodeId node = 0;
    std::uint32_t next = 0;
  };

  /// Until the width is set, the shift is 0, so the current range is the highest f popped.
  void measure_and_push(const OpenEntry& entry) {
    others_.push(entry);
    if (entry.f <= current_ || current_ == 0) return;
    mean_rise_ += (entry.f - current_) / rises_to_measure;
    if (++rises_ < rises_to_measure) return;
    shift_ = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(mean_rise_) / ranges_a_rise));
    current_ >>= shift_;
  }

  /// Does nothing if the heap holds something earlier.
  void open_next_range() {
    const std::size_t from = static_cast<std::size_t>(current_) % slots;
    std::size_t word = from / 64;
    std::uint64_t bits = used_[word] & ~std::uint64_t{0} << from % 64;
    while (bits == 0) bits = used_[word = (word + 1) % used_.size()];
    const std::size_t slot = word * 64 + std::countr_zero(bits);
    const Cost range = current_ + static_cast<Cost>((slot - from) % slots);
    if (others_.size() > 0 && others_.top().f >> shift_ < range) return;

    current_ = range;
    used_[word] ^= bits & -bits;
    for (std::uint32_t link = std::exchange(heads_[slot], 0); link != 0;) {
      Link& taken = links_[link];
      sorted_.push_back({taken.tie, taken.f, taken.node});
      link = std::exchange(taken.next, std::exchange(free_, link));
    }
    linked_ -= sorted_.size();
    if (sorted_.size() > 1) std::sort(sorted_.begin(), sorted_.end(), std::greater<>());
  }

  int rises_ = 0;
  Cost mean_rise_ = 0;
  int shift_ = 0;
  Cost current_ = 0;
  std::size_t linked_ = 0;
  std::uint32_t free_ = 0;
  std::array<std::uint64_t, slots / 64> used_{};
  std::vector<std::uint32_t> heads_;
  std::vector<Link> links_;
  /// What is left of the current range, least last.
  std::vector<OpenEntry> sorted_;
  Heap others_;
};

}  // namespace starbench
