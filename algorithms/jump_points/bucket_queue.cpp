#include "algorithms/jump_points/bucket_queue.hpp"

#include <limits>
#include <new>

namespace starbench::jump_points {

BucketQueue::BucketQueue(std::size_t expected_labels, Cost least_rise)
    : shift_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(least_rise) / 8 | 1)) - 1),
      room_(expected_labels),
      labels_(room_ + most_jumps),
      stack_(typical_room(static_cast<NodeId>(expected_labels)), {.f = 4 * max_path_cost}) {}

void BucketQueue::grow() {
  if (2 * labels_.size() > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
  room_ = 2 * pushed_;
  labels_.resize(room_ + most_jumps);
}

void BucketQueue::spread(std::uint32_t head) {
  base_ = infinite_cost;
  for (std::uint32_t number = head; number != 0; number = labels_[number].next) {
    base_ = std::min(base_, labels_[number].f);
  }
  for (std::uint32_t number = head; number != 0;) link(std::exchange(number, labels_[number].next));
}

// Anything already on the stack was there when the parent of these labels was popped, so they all precede it.
void BucketQueue::sort_onto_stack(std::uint32_t head) {
  constexpr std::size_t most_to_sort_by_insertion = 32;
  const std::size_t first = stacked_ + 1;
  std::size_t end = first;
  for (std::uint32_t number = head; number != 0; number = labels_[number].next) {
    if (end == stack_.size()) [[unlikely]]
      stack_.resize(2 * end);
    const Label& label = labels_[number];
    stack_[end] = {label.f, label.g, label.cell, number};
    end += label.departure != withdrawn ? 1 : 0;
  }
  stacked_ = end - 1;

  Waiting* const stack = stack_.data();
  if (end - first > most_to_sort_by_insertion) {
    std::sort(stack + first, stack + end,
              [](const Waiting& a, const Waiting& b) { return a.entry() > b.entry(); });
    return;
  }
  for (std::size_t place = first + 1; place < end; ++place) {
    const Waiting moved = stack[place];
    Waiting* hole = stack + place;
    for (; hole[-1].entry() < moved.entry(); --hole) *hole = hole[-1];
    *hole = moved;
  }
}

}  // namespace starbench::jump_points
