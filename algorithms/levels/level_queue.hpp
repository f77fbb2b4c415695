#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

#include "algorithms/domain/types.hpp"
#include "algorithms/levels/level_sorter.hpp"
#include "algorithms/open_lists/array_ring.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench {

/// What the ring of a LevelQueue spans, less one slot.
inline constexpr std::uint32_t max_level_rise = (1U << 28) - (1U << 18);

/// What to multiply rises of f by, if `largest` is their limit, to spread them over a LevelQueue's ring.
constexpr Cost rise_scale(Cost largest) { return max_level_rise / largest; }

/// An exact priority queue for an f that only rises, and by little at a time.
///
/// A level is all the entries with one f. The current level is a stack, and later ones wait in a ring, by the
/// upper bits of f. Only the lower 32 bits of f are kept, as all that are queued lie within `max_level_rise`
/// of the current level.
///
/// A Key is the search's own data. With `sorted`, the lowest of a level comes out first.
template <class Key, bool sorted>
class LevelQueue {
 public:
  explicit LevelQueue(std::size_t room) : ring_(room + slack) { grow(room + slack); }

  /// The queue must be empty.
  void begin(Key first) {
    assert(top_ == 0);
    size_ = top_ = 1;
    stack_[top_] = first;
  }

  void clear() {
    top_ = 0;
    ring_.clear();
    level_ = 0;
  }

  /// An entry with no rise comes out next, so the level stays sorted only if none that is left is below it.
  /// `levels_are_exact` sees to that unless ties may go in any order.
  void push(Key key, std::uint32_t rise) {
    assert(rise <= max_level_rise && top_ + 1 < stack_.size());
    ++size_;
    if (rise == 0) {
      stack_[++top_] = key;
      return;
    }
    const std::uint32_t f = level_ + rise;
    ring_.push(f >> slot_shift, {key, f});
  }

  template <class IsStale>
  bool pop(Key& key, IsStale is_stale) {
    if (top_ == 0) {
      do {
        if (size_ == 0) return false;
        take_next_level(is_stale);
      } while (top_ == 0);
      if constexpr (sorted) sorter_.sort(stack_.data() + 1, top_);
    }
    --size_;
    key = stack_[top_--];
    return true;
  }

  /// For one more expansion's pushes.
  void make_room() {
    if (size_ + slack >= stack_.size()) [[unlikely]]
      grow(2 * stack_.size());
  }
  std::size_t bytes() const { return ring_.bytes() + bytes_of(stack_, stacked_f_) + sorter_.bytes(); }

 private:
  static constexpr std::uint32_t slots = 1024;
  static constexpr int slot_shift = 18;
  static_assert(max_level_rise == (slots - 1) << slot_shift);
  /// One expansion's pushes.
  static constexpr std::size_t slack = 8;

  struct [[gnu::packed, gnu::aligned(4)]] Entry {
    Key key;
    std::uint32_t f;
  };

  /// A slot nearly always holds one level, so all of it is copied to the stack before that is checked.
  template <class IsStale>
  void take_next_level(IsStale is_stale) {
    const std::size_t position = ring_.next_used(level_ >> slot_shift);
    const std::uint32_t f = ring_.any(position).f;
    std::uint32_t mixed = 0;
    std::size_t count = 0;
    std::size_t top = 0;
    ring_.take_all(position, [&](const Entry& entry) {
      const Key key = stack_[top + 1] = entry.key;
      mixed |= (stacked_f_[top + 1] = entry.f) ^ f;
      top += is_stale(key) ? 0 : 1;
      ++count;
    });
    level_ = f;
    top_ = top;
    size_ -= count - top;
    if (mixed != 0 && top > 0) [[unlikely]]
      put_back_later_levels();
  }

  /// The guess was wrong, and the stack has entries of several levels.
  void put_back_later_levels() {
    const std::size_t taken = std::exchange(top_, 0);
    level_ = *std::min_element(&stacked_f_[1], &stacked_f_[taken + 1]);
    for (std::size_t i = 1; i <= taken; ++i) {
      if (stacked_f_[i] == level_) {
        stack_[++top_] = stack_[i];
      } else {
        ring_.push(level_ >> slot_shift, {stack_[i], stacked_f_[i]});
      }
    }
  }

  [[gnu::noinline]] void grow(std::size_t entries) {
    stack_.resize(entries + 1, ~Key{0});
    stacked_f_.resize(stack_.size());
    if constexpr (sorted) sorter_.reserve(stack_.size());
  }

  ArrayRing<Entry, slots> ring_;
  /// From place 1. Place 0 is above every key, for the sorter.
  std::vector<Key> stack_;
  std::vector<std::uint32_t> stacked_f_;
  std::size_t top_ = 0;
  std::size_t size_ = 0;
  std::uint32_t level_ = 0;
  LevelSorter<Key> sorter_;
};

}  // namespace starbench
