#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "algorithms/domain/types.hpp"
#include "algorithms/levels/level_sorter.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench {

inline constexpr std::uint32_t max_level_rise = (1U << 28) - (1U << 18);

/// What to multiply rises of f by, if `largest` is their limit, to spread them over a LevelQueue's ring.
constexpr Cost rise_scale(Cost largest) { return max_level_rise / largest; }

/// An exact priority queue for an f that only rises, and by little at a time.
///
/// A level is all the entries with one f. The current level is a stack. Later entries hang in lists from a
/// ring of slots, by the upper bits of f, and a bitmap finds the next slot in use. Only the lower 32 bits of
/// f are kept, as all that are queued lie within `max_level_rise` of the current level.
///
/// A Key is the search's own data. With `sorted`, the lowest of a level comes out first.
template <class Key, bool sorted>
class LevelQueue {
 public:
  explicit LevelQueue(std::size_t room) { grow(room + slack); }

  /// The queue must be empty.
  void begin(Key first) {
    size_ = top_ = 1;
    stack_[top_] = first;
  }

  template <class Visit>
  void drain(Visit visit) {
    for (; top_ > 0; --top_) visit(stack_[top_]);
    for (std::size_t word = 0; word < used_.size(); ++word) {
      for (; used_[word] != 0; used_[word] &= used_[word] - 1) {
        for (std::uint32_t& head = heads_[word * 64 + std::countr_zero(used_[word])]; head != 0;) {
          visit(links_[head].key);
          release(std::exchange(head, links_[head].next));
        }
      }
    }
    level_ = 0;
  }

  /// An entry with no rise must not be above any that is left in the current level.
  void push(Key key, std::uint32_t rise) {
    ++size_;
    if (rise == 0) {
      stack_[++top_] = key;
      return;
    }
    const std::uint32_t f = level_ + rise;
    const std::uint32_t slot = f >> slot_shift & (slots - 1);
    const std::uint32_t link = std::exchange(free_, links_[free_].next);
    links_[link] = {key, std::exchange(heads_[slot], link), f};
    used_[slot / 64] |= std::uint64_t{1} << slot % 64;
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

  std::size_t size() const { return size_; }
  void reserve(std::size_t entries) {
    if (entries + slack > links_.size()) [[unlikely]]
      grow(2 * links_.size());
  }
  std::size_t bytes() const { return sizeof(*this) + bytes_of(links_, stack_) + sorter_.bytes(); }

 private:
  static constexpr std::uint32_t slots = 1024;
  static constexpr int slot_shift = 18;
  /// One expansion's pushes, and place 0, which ends a list and guards the stack.
  static constexpr std::size_t slack = 10;

  struct Link {
    Key key;
    std::uint32_t next;
    std::uint32_t f;
  };

  template <class IsStale>
  void take_next_level(IsStale is_stale) {
    const std::uint32_t from = level_ >> slot_shift & (slots - 1);
    std::size_t word = from / 64;
    std::uint64_t bits = used_[word] & ~std::uint64_t{0} << from % 64;
    while (bits == 0) bits = used_[word = (word + 1) % used_.size()];
    const std::size_t slot = word * 64 + std::countr_zero(bits);

    // Nearly always the slot holds one level. Take it on that guess, without branching on what is stale.
    const std::uint32_t first = std::exchange(heads_[slot], 0);
    const std::uint32_t f = links_[first].f;
    std::uint32_t last = 0;
    std::uint32_t mixed = 0;
    std::size_t count = 0;
    std::size_t top = 0;
    for (std::uint32_t link = first; link != 0; link = links_[last = link].next) {
      const Key key = stack_[top + 1] = links_[link].key;
      top += is_stale(key) ? 0 : 1;
      mixed |= links_[link].f ^ f;
      ++count;
    }
    if (mixed != 0) [[unlikely]] {
      take_least_of(slot, first, is_stale);
      return;
    }
    used_[word] ^= bits & -bits;
    links_[last].next = std::exchange(free_, first);
    level_ = f;
    top_ = top;
    size_ -= count - top;
  }

  template <class IsStale>
  void take_least_of(std::size_t slot, std::uint32_t first, IsStale is_stale) {
    level_ = links_[first].f;
    for (std::uint32_t link = first; link != 0; link = links_[link].next)
      level_ = std::min(level_, links_[link].f);
    while (first != 0) {
      const std::uint32_t link = std::exchange(first, links_[first].next);
      if (links_[link].f != level_) {
        links_[link].next = std::exchange(heads_[slot], link);
        continue;
      }
      if (is_stale(links_[link].key)) {
        --size_;
      } else {
        stack_[++top_] = links_[link].key;
      }
      release(link);
    }
  }

  void release(std::uint32_t link) { links_[link].next = std::exchange(free_, link); }

  [[gnu::noinline]] void grow(std::size_t capacity) {
    const std::size_t old_capacity = std::max<std::size_t>(links_.size(), 1);
    links_.resize(capacity);
    for (std::size_t link = capacity; link-- > old_capacity;) release(static_cast<std::uint32_t>(link));
    stack_.resize(capacity + 1);
    stack_[0] = ~Key{0};
    if constexpr (sorted) sorter_.reserve(capacity);
  }

  std::vector<Link> links_;
  std::vector<Key> stack_;
  std::size_t top_ = 0;
  std::size_t size_ = 0;
  std::uint32_t level_ = 0;
  std::uint32_t free_ = 0;
  std::array<std::uint64_t, slots / 64> used_{};
  std::array<std::uint32_t, slots> heads_{};
  LevelSorter<Key> sorter_;
};

}  // namespace starbench
