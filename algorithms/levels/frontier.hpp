#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <numeric>

#include "algorithms/domain/grid_moves.hpp"

namespace starbench {

/// The costs of a uniform grid's steps, in lowest terms.
struct ReducedSteps {
  explicit ReducedSteps(const Grid& grid)
      : unit(std::gcd(grid.straight(), step_length(grid, 0))),
        straight(grid.straight() / unit),
        diagonal(step_length(grid, 0) / unit) {
    static_assert(is_diagonal(0));
  }
  Cost of(std::size_t direction) const { return is_diagonal(direction) ? diagonal : straight; }

  Cost unit;
  Cost straight;
  Cost diagonal;
};

/// The order of directions in which a frontier wants a cell's successors.
using PushOrder = std::array<std::size_t, 8>;
/// For a frontier that keeps children of equal f on a stack: the highest g, and then the lowest index, ends
/// up on top.
inline constexpr PushOrder square_order{6, 4, 3, 1, 7, 5, 2, 0};
inline constexpr PushOrder hex_order{7, 6, 5, 4, 3, 2, 1, 0};
/// For one that keeps them in a queue.
inline constexpr PushOrder index_order{0, 1, 2, 3, 4, 5, 6, 7};

/// The open list and the heuristic of a tuned loop in one, for a uniform grid and an f that never falls.
template <class F>
concept Frontier = requires(F frontier, Query query, NodeId cell, bool (*is_closed)(NodeId),
                            std::size_t direction) {
  { F::push_order } -> std::convertible_to<PushOrder>;
  /// Queues the start. The frontier must be empty.
  frontier.begin(query);
  /// Sets `cell` to the next one that is not closed, if there is one.
  { frontier.pop(cell, is_closed) } -> std::same_as<bool>;
  /// Queues a step from the cell that was popped last.
  frontier.push(direction);
  /// Called after each expansion, so that `push` need not check for room.
  frontier.make_room();
  frontier.clear();
};

/// One that can queue a whole set of steps with no branch. Bit d stands for `directions[d]`.
template <class F>
concept PushesAtOnce = Frontier<F> && requires(F frontier, std::uint8_t steps) {
  frontier.push_at_once(steps);
};

/// The entries that a frontier sets aside before the first query.
inline std::size_t typical_frontier(const Grid& grid) {
  return std::min<NodeId>(grid.open_cells(), 8 * (grid.width() + grid.height()));
}

}  // namespace starbench
