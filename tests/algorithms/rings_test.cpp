#include <gtest/gtest.h>

#include <map>

#include "algorithms/open_lists/array_ring.hpp"
#include "algorithms/open_lists/list_ring.hpp"
#include "algorithms/support/random.hpp"

namespace starbench {
namespace {

constexpr std::size_t slots = 128;

/// Goes round the ring many times, with slots that hold from one item to several borrowed arrays of them.
template <class Ring, class MakeRoom>
void expect_slots_in_order_and_newest_first(Ring ring, MakeRoom make_room) {
  Random random(3);
  std::map<std::size_t, std::vector<int>> waiting;
  std::size_t position = 0;
  int pushed = 0;
  for (int round = 0; round < 3000; ++round) {
    for (int crowds = 1 + random.below(2); crowds > 0; --crowds) {
      const std::size_t later = position + random.below(slots);
      for (int items = 1 + random.below(random.chance(0.1) ? 400 : 20); items > 0; --items) {
        make_room(ring, ++pushed);
        ring.push(later, pushed);
        waiting[later].push_back(pushed);
      }
    }
    position = ring.next_used(position);
    ASSERT_EQ(position, waiting.begin()->first);
    std::vector<int> taken;
    ring.take_all(position, [&](int item) { taken.insert(taken.begin(), item); });
    ASSERT_EQ(taken, waiting.extract(position).mapped());
  }
  EXPECT_GT(position, 10 * slots);
  std::size_t left = 0;
  for (const auto& [later, items] : waiting) left += items.size();
  ring.drain([&](int) { --left; });
  EXPECT_EQ(left, 0);
  ring.drain([](int item) { ADD_FAILURE() << item << " is still there"; });
}

TEST(Rings, ListsKeepTheirOrder) {
  expect_slots_in_order_and_newest_first(ListRing<int>(slots, 1),
                                         [](auto& ring, int items) { ring.reserve(items); });
}

TEST(Rings, ArraysKeepTheirOrder) {
  expect_slots_in_order_and_newest_first(ArrayRing<int, slots>(1), [](auto&, int) {});
}

}  // namespace
}  // namespace starbench
