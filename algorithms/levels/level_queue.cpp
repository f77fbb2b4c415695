#include "algorithms/levels/level_queue.hpp"

#include <functional>
#include <span>

namespace starbench {

/// A counting sort by the upper bits that vary, which leaves only neighbours out of order.
void LevelQueue::spread_level() {
  const std::span<Key> level(stack_.data() + 1, top_);
  Key lowest = level[0];
  Key highest = level[0];
  for (const Key key : level) {
    lowest = std::min(lowest, key);
    highest = std::max(highest, key);
  }
  const auto bits_of = [](std::uint64_t value) { return static_cast<int>(std::bit_width(value)); };
  const int shift = std::max(0, bits_of(highest - lowest) - bits_of(top_) - 1);
  const std::span<std::uint32_t> starts(starts_.data(), ((highest - lowest) >> shift) + 2);
  std::ranges::fill(starts, 0);
  std::uint32_t fullest = 0;
  for (const Key key : level) fullest = std::max(fullest, ++starts[((highest - key) >> shift) + 1]);
  if (fullest > 64) {  // Insertion would take quadratic time.
    std::ranges::sort(level, std::greater<>());
    return;
  }
  std::uint32_t total = 0;
  for (std::uint32_t& start : starts) start = total += start;
  std::ranges::copy(level, unsorted_.begin());
  for (const Key key : std::span(unsorted_.data(), top_)) level[starts[(highest - key) >> shift]++] = key;
}

void LevelQueue::grow(std::size_t capacity) {
  const std::size_t old_capacity = std::max<std::size_t>(links_.size(), 1);
  links_.resize(capacity);
  for (std::size_t link = capacity; link-- > old_capacity;) release(static_cast<std::uint32_t>(link));
  stack_.resize(capacity + 1);
  stack_[0] = ~Key{0};
  unsorted_.resize(capacity);
  starts_.resize(4 * capacity + 2);
}

}  // namespace starbench
