#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>
#include <vector>

#include "algorithms/jump_points/jump.hpp"
#include "algorithms/open_lists/open_list.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench::jump_points {

/// One path to a jump point, as the path to its parent and a last jump.
struct Label {
  Cost f;
  Cost g;
  PackedCell cell;
  Departure departure;
  std::uint32_t parent;
  /// The queue's link to the next label in the same bucket.
  std::uint32_t next = 0;
};

/// Keeps every label of a search, numbered from 1, and hands them out in exactly the order of OpenEntry with
/// `high-g`.
///
/// Jump points are sparse, so a narrow range of f seldom holds two: a push links the label into that range's
/// bucket and compares nothing. A bucket is sorted, onto a stack, when its turn comes. A new label must have
/// either the f of the one last popped and a higher g, or an f that is higher by `least_rise` or more.
class BucketQueue {
 public:
  BucketQueue(std::size_t expected_labels, Cost least_rise);

  /// Forgets the last search. No label may have an f below `least_f`.
  void begin(Cost least_f) {
    filled_ = {};
    filled_words_ = 0;
    mark_filled(first_ = no_bucket);
    base_ = least_f;
    current_ = pushed_ = stacked_ = 0;
  }

  /// For the successors of one cell.
  void make_room() {
    if (pushed_ >= room_) [[unlikely]]
      grow();
  }
  /// Returns the label's number. There is room for the first, and the others need `make_room`.
  std::uint32_t push(const Label& label) {
    assert(pushed_ + 1 < labels_.size());
    labels_[++pushed_] = label;
    link(pushed_);
    return pushed();
  }
  /// `pop` will pass over this label.
  void withdraw(std::uint32_t number) { labels_[number].departure = withdrawn; }

  /// 0 if there is none left.
  std::uint32_t pop() {
    for (;;) {
      std::uint32_t least = 0;
      if (stacked_ != 0 && first_ != current_) {
        least = stack_[stacked_--].number;
      } else {
        if (first_ >= far_bucket) [[unlikely]] {
          if (first_ == no_bucket) return 0;
          spread(take_first());
        }
        least = take_first();
        if (labels_[least].next != 0) {
          sort_onto_stack(least);
          if (stacked_ == 0) continue;
          least = stack_[stacked_--].number;
        }
      }
      if (labels_[least].departure != withdrawn) return least;
    }
  }

  std::uint32_t pushed() const { return static_cast<std::uint32_t>(pushed_); }
  const Label& operator[](std::uint32_t number) const { return labels_[number]; }
  std::size_t bytes() const { return sizeof heads_ + bytes_of(labels_, stack_); }

 private:
  struct Waiting {
    Cost f;
    Cost g;
    PackedCell cell;
    std::uint32_t number;

    OpenEntry entry() const { return {static_cast<std::uint64_t>(infinite_cost - g), f, cell}; }
  };

  static constexpr Departure withdrawn = ~Departure{0};
  /// The last bucket takes every f beyond the others, and is spread over them once they are empty.
  static constexpr std::size_t far_bucket = 64 * 64 - 2;
  /// It has no labels but is always marked as filled, so that there is always a first.
  static constexpr std::size_t no_bucket = far_bucket + 1;

  void link(std::size_t number) {
    Label& label = labels_[number];
    const auto bucket = std::min(static_cast<std::size_t>((label.f - base_) >> shift_), far_bucket);
    const auto is_filled = static_cast<std::uint32_t>(filled_[bucket / 64] >> bucket % 64 & 1);
    label.next = std::exchange(heads_[bucket], static_cast<std::uint32_t>(number)) * is_filled;
    first_ = std::min(first_, bucket);
    mark_filled(bucket);
  }
  void mark_filled(std::size_t bucket) {
    filled_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
    filled_words_ |= std::uint64_t{1} << bucket / 64;
  }

  /// Makes the first filled bucket the current one, empties it, and returns its first label.
  std::uint32_t take_first() {
    assert(first_ != no_bucket);
    current_ = first_;
    std::uint64_t& taken = filled_[current_ / 64];
    taken &= taken - 1;
    filled_words_ &= filled_words_ - (taken == 0 ? 1 : 0);
    // Neither word is 0, which std::countr_zero would test for.
    const std::size_t word = __builtin_ctzll(filled_words_);
    first_ = 64 * word + __builtin_ctzll(filled_[word]);
    return heads_[current_];
  }

  void grow();
  void spread(std::uint32_t head);
  void sort_onto_stack(std::uint32_t head);

  int shift_;
  Cost base_ = 0;
  std::size_t current_ = 0;
  /// The first filled bucket. It is found ahead of time, so that a pop need not wait for the bits.
  std::size_t first_ = no_bucket;
  std::size_t pushed_ = 0;
  /// `labels_` holds this many, and one cell's successors more.
  std::size_t room_;
  std::size_t stacked_ = 0;
  std::vector<Label> labels_;
  /// What is left of the current bucket, least last, above an entry that is greater than any.
  std::vector<Waiting> stack_;
  /// The first label of each bucket that is marked as filled. The others are stale.
  std::array<std::uint32_t, far_bucket + 1> heads_{};
  /// A bit for each bucket that has a label, and a bit for each word of those that is not 0.
  std::array<std::uint64_t, 64> filled_{};
  std::uint64_t filled_words_ = 0;
};

}  // namespace starbench::jump_points
