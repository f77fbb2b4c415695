#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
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
  BucketQueue(std::size_t expected_labels, Cost least_rise)
      : shift_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(least_rise) / 8 | 1)) - 1),
        labels_(expected_labels + 1),
        sorted_(warm_vector<Waiting>(expected_labels)) {}

  /// Forgets the last search. No label may have an f below `least_f`.
  void begin(Cost least_f) {
    while (filled_words_ != 0) take(first_filled());
    sorted_.clear();
    base_ = least_f;
    current_ = pushed_ = popped_ = 0;
  }

  void push(const Label& label) {
    if (++pushed_ == labels_.size()) [[unlikely]]
      grow();
    labels_[pushed_] = label;
    link(pushed_);
  }

  std::uint32_t pop() {
    ++popped_;
    if (sorted_.empty()) advance();
    const std::uint32_t head = take(current_);
    if (head != 0) {
      if (labels_[head].next == 0) return head;
      sort_onto_stack(head);
    }
    const std::uint32_t least = sorted_.back().number;
    sorted_.pop_back();
    return least;
  }

  std::size_t size() const { return pushed_ - popped_; }
  const Label& operator[](std::uint32_t number) const { return labels_[number]; }
  std::span<const Label> labels() const { return {labels_.data() + 1, pushed_}; }
  std::size_t bytes() const { return sizeof heads_ + bytes_of(labels_, sorted_); }

 private:
  struct Waiting {
    Cost f;
    Cost g;
    PackedCell cell;
    std::uint32_t number;
  };

  /// The last bucket takes every f beyond the others, and is spread over them once they are empty.
  static constexpr std::size_t far_bucket = 64 * 64 - 1;

  void link(std::size_t number) {
    Label& label = labels_[number];
    const auto bucket = std::min(static_cast<std::size_t>((label.f - base_) >> shift_), far_bucket);
    label.next = std::exchange(heads_[bucket], static_cast<std::uint32_t>(number));
    filled_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
    filled_words_ |= std::uint64_t{1} << bucket / 64;
  }

  std::uint32_t take(std::size_t bucket) {
    filled_[bucket / 64] &= ~(std::uint64_t{1} << bucket % 64);
    filled_words_ &= ~(std::uint64_t{filled_[bucket / 64] == 0} << bucket / 64);
    return std::exchange(heads_[bucket], 0);
  }

  std::size_t first_filled() const {
    const int word = std::countr_zero(filled_words_);
    return 64 * word + std::countr_zero(filled_[word]);
  }

  void advance() {
    current_ = first_filled();
    if (current_ == far_bucket) [[unlikely]]
      spread_far_bucket();
  }

  void grow();
  void spread_far_bucket();
  void sort_onto_stack(std::uint32_t head);

  int shift_;
  Cost base_ = 0;
  std::size_t current_ = 0;
  std::size_t pushed_ = 0;
  std::size_t popped_ = 0;
  std::vector<Label> labels_;
  /// What is left of the current bucket, least last.
  std::vector<Waiting> sorted_;
  std::array<std::uint32_t, far_bucket + 1> heads_{};
  /// A bit for each bucket that has a label, and a bit for each word of those that is not 0.
  std::array<std::uint64_t, 64> filled_{};
  std::uint64_t filled_words_ = 0;
};

}  // namespace starbench::jump_points
