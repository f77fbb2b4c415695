#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "algorithms/domain/packed_cell.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench::jump_points {

/// The number of each reached cell's best label: a hash table with linear probing. Jump points lie far apart,
/// so an array by cell would spend a cache line on each, and megabytes on a large map.
class LabelIndex {
 public:
  struct Slot {
    PackedCell cell = 0;
    /// Labels are numbered on from search to search, so a slot is free if this is not above `base_`.
    std::uint32_t serial = 0;
  };

  /// For cells whose homes are their `hash`. It grows so as to stay about a quarter full at most.
  static LabelIndex growing(std::size_t jump_points);
  /// For a caller that gives the cells homes of its own, and never has more cells than `slots`.
  static LabelIndex of_fixed_size(std::size_t slots);

  std::size_t hash(PackedCell cell) const { return cell * 0x9e3779b97f4a7c15 >> shift_; }

  /// The cell's slot, or else the free one that it would take. Probing starts at `home`, which must always be
  /// the same for the cell. The slot lasts until the next `make_room`.
  Slot& find(PackedCell cell, std::size_t home) {
    Slot* slot = &slots_[home];
    while (!is_free(*slot)) {
      if (slot->cell == cell) [[likely]]
        break;
      slot = slot == &slots_.back() ? slots_.data() : slot + 1;
    }
    return *slot;
  }
  bool is_free(Slot slot) const { return slot.serial <= base_; }
  /// Of a slot that is not free.
  std::uint32_t number(Slot slot) const { return slot.serial - base_; }
  void set(Slot& slot, PackedCell cell, std::uint32_t number) const { slot = {cell, base_ + number}; }

  /// For the successors of one cell, given how many cells are held.
  void make_room(std::size_t cells) {
    if (cells > room_) [[unlikely]]
      grow(cells);
  }
  /// After a search that made this many labels.
  void clear(std::uint32_t labels);

  std::size_t bytes() const { return bytes_of(slots_); }

 private:
  LabelIndex() = default;
  void grow(std::size_t cells);

  std::vector<Slot> slots_;
  int shift_ = 0;
  std::size_t room_ = std::numeric_limits<std::size_t>::max();
  std::uint32_t base_ = 0;
};

}  // namespace starbench::jump_points
