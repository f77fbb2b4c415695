#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "algorithms/support/bytes.hpp"

namespace starbench {

/// What the queues that compare nothing are made of: a ring of slots, each an unordered list, and a bitmap that
/// finds the next one in use. A position counts on past the ring's end, and so goes round.
template <class Item>
class ListRing {
 public:
  /// The positions in use must never be `slots` apart or more.
  ListRing(std::size_t slots, std::size_t room)
      : last_slot_(std::bit_ceil(std::max<std::size_t>(slots, 64)) - 1),
        heads_(last_slot_ + 1),
        used_(heads_.size() / 64),
        links_(1) {
    grow(room);
  }

  std::size_t room() const { return links_.size() - 1; }
  void reserve(std::size_t items) {
    if (items > room()) [[unlikely]]
      grow(2 * items);
  }

  /// There must be room.
  void push(std::size_t position, const Item& item) {
    const std::size_t slot = position & last_slot_;
    const std::uint32_t link = std::exchange(free_, links_[free_].next);
    links_[link] = {item, std::exchange(heads_[slot], link)};
    used_[slot / 64] |= std::uint64_t{1} << slot % 64;
  }

  /// The first position in use from `position` on. The ring must not be empty.
  std::size_t next_used(std::size_t position) const {
    std::size_t word = position / 64;
    std::uint64_t bits = used_[word & last_slot_ / 64] & ~std::uint64_t{0} << position % 64;
    while (bits == 0) bits = used_[++word & last_slot_ / 64];
    return word * 64 + std::countr_zero(bits);
  }

  /// These three need a position that is in use.
  const Item& newest(std::size_t position) const { return links_[heads_[position & last_slot_]].item; }

  Item take_newest(std::size_t position) {
    const std::size_t slot = position & last_slot_;
    const std::uint32_t link = heads_[slot];
    heads_[slot] = std::exchange(links_[link].next, std::exchange(free_, link));
    used_[slot / 64] ^= std::uint64_t{heads_[slot] == 0} << slot % 64;
    return links_[link].item;
  }

  template <class Visit>
  void take_all(std::size_t position, Visit visit) {
    const std::size_t slot = position & last_slot_;
    const std::uint32_t first = std::exchange(heads_[slot], 0);
    std::uint32_t last = first;
    for (visit(links_[last].item); links_[last].next != 0;) visit(links_[last = links_[last].next].item);
    links_[last].next = std::exchange(free_, first);
    used_[slot / 64] ^= std::uint64_t{1} << slot % 64;
  }

  template <class Visit>
  void drain(Visit visit) {
    for (std::size_t word = 0; word < used_.size(); ++word) {
      while (used_[word] != 0) take_all(word * 64 + std::countr_zero(used_[word]), visit);
    }
  }

  std::size_t bytes() const { return bytes_of(heads_, used_, links_); }

 private:
  /// Numbered from 1; 0 ends a list.
  struct Link {
    Item item;
    std::uint32_t next;
  };

  [[gnu::noinline]] void grow(std::size_t items) {
    const std::size_t old_room = room();
    links_.resize(items + 1);
    for (auto link = static_cast<std::uint32_t>(items); link > old_room; --link)
      links_[link].next = std::exchange(free_, link);
  }

  std::size_t last_slot_;
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint64_t> used_;
  std::vector<Link> links_;
  std::uint32_t free_ = 0;
};

}  // namespace starbench
