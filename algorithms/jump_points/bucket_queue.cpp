#include "algorithms/jump_points/bucket_queue.hpp"

#include <limits>
#include <new>

namespace starbench::jump_points {

void BucketQueue::grow() {
  if (2 * labels_.size() > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
  labels_.resize(2 * labels_.size());
}

void BucketQueue::spread_far_bucket() {
  const std::uint32_t head = take(far_bucket);
  base_ = infinite_cost;
  for (std::uint32_t number = head; number != 0; number = labels_[number].next) {
    base_ = std::min(base_, labels_[number].f);
  }
  for (std::uint32_t number = head; number != 0;) link(std::exchange(number, labels_[number].next));
  current_ = 0;
}

// Anything already on the stack was there when the parent of these labels was popped, so they all precede it.
void BucketQueue::sort_onto_stack(std::uint32_t head) {
  const std::ptrdiff_t older = std::ssize(sorted_);
  for (std::uint32_t number = head; number != 0; number = labels_[number].next) {
    const Label& label = labels_[number];
    sorted_.push_back({label.f, label.g, label.cell, number});
  }
  const auto entry = [](const Waiting& label) {
    return OpenEntry{static_cast<std::uint64_t>(infinite_cost - label.g), label.f, label.cell};
  };
  std::sort(sorted_.begin() + older, sorted_.end(),
            [&](const Waiting& a, const Waiting& b) { return entry(a) > entry(b); });
}

}  // namespace starbench::jump_points
