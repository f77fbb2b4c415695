#include "algorithms/jump_points/label_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "algorithms/jump_points/jump.hpp"

namespace starbench::jump_points {
namespace {

/// Few searches reach more cells, and the table then stays in the second-level cache.
constexpr std::size_t most_cells_reserved = 8192;

}  // namespace

LabelIndex LabelIndex::growing(std::size_t jump_points) {
  LabelIndex index;
  index.grow(std::min(jump_points + 2, most_cells_reserved));
  return index;
}

LabelIndex LabelIndex::of_fixed_size(std::size_t slots) {
  LabelIndex index;
  index.slots_.resize(slots);
  return index;
}

void LabelIndex::clear(std::uint32_t labels) {
  base_ += labels;
  // A search makes fewer than 2^31 labels, so the next one's serials fit.
  if (base_ < 1U << 31) return;
  std::ranges::fill(slots_, Slot{});
  base_ = 0;
}

void LabelIndex::grow(std::size_t cells) {
  // One cell's successors may come on top of `room_`, and must still leave a slot free.
  room_ = std::bit_ceil(std::max(cells, most_jumps / 2));
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * room_));
  shift_ = 64 - std::countr_zero(slots_.size());
  for (const Slot slot : old) {
    if (!is_free(slot)) find(slot.cell, hash(slot.cell)) = slot;
  }
}

}  // namespace starbench::jump_points
