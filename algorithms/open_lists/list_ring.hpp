#pragma once

#include <algorithm>
#include <vector>

#include "algorithms/open_lists/ring_marks.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench {

/// What the queues that compare nothing are made of: a ring of slots, each an unordered list.
template <class Item>
class ListRing {
 public:
  /// The positions in use must never be `slots` apart or more.
  ListRing(std::size_t slots, std::size_t room)
      : heads_(std::bit_ceil(std::max<std::size_t>(slots, 64))),
        marks_(std::vector<std::uint64_t>(heads_.size() / 64)),
        links_(1) {
    grow(room);
  }

  void reserve(std::size_t items) {
    if (items >= links_.size()) [[unlikely]]
      grow(2 * items);
  }

  /// There must be room.
  void push(std::size_t position, const Item& item) {
    const std::size_t slot = position & (heads_.size() - 1);
    const std::uint32_t link = std::exchange(free_, links_[free_].next);
    links_[link] = {item, std::exchange(heads_[slot], link)};
    marks_.mark(slot);
  }

  /// The first position in use from `position` on. The ring must not be empty.
  std::size_t next_used(std::size_t position) const { return marks_.next(position); }

  /// These two need a position that is in use.
  Item take_newest(std::size_t position) {
    const std::size_t slot = position & (heads_.size() - 1);
    const std::uint32_t link = heads_[slot];
    heads_[slot] = std::exchange(links_[link].next, std::exchange(free_, link));
    marks_.unmark(slot, heads_[slot] == 0);
    return links_[link].item;
  }

  template <class Visit>
  void take_all(std::size_t position, Visit visit) {
    const std::size_t slot = position & (heads_.size() - 1);
    const std::uint32_t first = std::exchange(heads_[slot], 0);
    std::uint32_t last = first;
    for (visit(links_[last].item); links_[last].next != 0;) visit(links_[last = links_[last].next].item);
    links_[last].next = std::exchange(free_, first);
    marks_.unmark(slot);
  }

  template <class Visit>
  void drain(Visit visit) {
    marks_.for_each([&](std::size_t slot) { take_all(slot, visit); });
  }

  std::size_t bytes() const { return heads_.size() / 8 + bytes_of(heads_, links_); }

 private:
  /// Numbered from 1; 0 ends a list.
  struct Link {
    Item item;
    std::uint32_t next;
  };

  [[gnu::noinline]] void grow(std::size_t items) {
    const std::size_t old_room = links_.size() - 1;
    links_.resize(items + 1);
    for (auto link = static_cast<std::uint32_t>(items); link > old_room; --link)
      links_[link].next = std::exchange(free_, link);
  }

  std::vector<std::uint32_t> heads_;
  RingMarks<std::vector<std::uint64_t>> marks_;
  std::vector<Link> links_;
  std::uint32_t free_ = 0;
};

}  // namespace starbench
