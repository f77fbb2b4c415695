#pragma once

#include <array>

#include "algorithms/support/random.hpp"
#include "harness/checks/diagnosis/models/model_queue.hpp"
#include "harness/checks/diagnosis/models/search_model.hpp"

namespace starbench::checks {

// A model leaves open the order of ties and of neighbours, the kind of heap and so on. An *attempt* is one
// numbered way to settle all that. The first few are the usual ways. Most of the later ones are *guided*:
// they break ties in favour of the planner's own path, which is the order likeliest to give that path again.
inline constexpr int first_guided_attempt = 4;

/// What one attempt settles. The same model and attempt always give the same choices.
struct FreeChoices {
  /// Which of two nodes with equal keys comes first. `by_queue` leaves that to the heap.
  enum class Ties : std::uint8_t { high_g, by_column, oldest, newest, by_node, random, low_g, by_queue };
  static constexpr int tie_orders = 8;

  FreeChoices(const SearchModel& model, int attempt, bool has_parallel_arcs);

  Random random;
  bool is_guided;
  Ties ties;
  /// On the heuristic.
  double factor;
  /// The seed of a shuffle, or 0 for the map's own order.
  std::uint64_t neighbour_order = 0;
  bool backward_first = false;
  bool merges_parallel_arcs = false;
  /// By side, the chance that it spends a turn on an outdated entry or on a tie that leads nowhere.
  std::array<double, 2> lost_turns{};
  ModelQueue::Kind queue;
};

}  // namespace starbench::checks
