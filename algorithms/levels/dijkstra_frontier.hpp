#pragma once

#include <cassert>

#include "algorithms/levels/frontier.hpp"
#include "algorithms/levels/step_queue.hpp"
#include "algorithms/support/bits.hpp"

namespace starbench {

/// The frontier of Dijkstra. Cells are expanded by rising g, so the straight steps from them arrive in order,
/// and so do the diagonal ones: two plain queues, and the least g heads one of them (Orlin, Madduri,
/// Subramani and Williamson, "A Faster Algorithm for the Single Source Shortest Path Problem with Few
/// Distinct Positive Lengths", 2010).
///
/// If it is `sorted`, cells of equal g come out by their index. They arrive nearly in that order.
template <bool sorted>
class DijkstraFrontier {
 public:
  static constexpr const PushOrder& push_order = sorted ? index_order : square_order;

  explicit DijkstraFrontier(const Grid& grid)
      : grid_(grid), straight_(room_for(grid)), diagonal_(room_for(grid)) {
    const ReducedSteps steps(grid);
    assert(steps.diagonal < Cost{1} << 30 && "all that is queued must lie within half the range of g");
    for (std::size_t d = 0; d < directions.size(); ++d)
      changes_[d] = (steps.of(d) << 32) + directions[d].y * grid.width() + directions[d].x;
    for (unsigned set = 0; set < batches_.size(); ++set) {
      if ((set & straight_steps) != 0 && (set & diagonal_steps) != 0) continue;
      std::size_t count = 0;
      for (const std::size_t d : push_order) {
        if ((set >> d & 1) != 0) batches_[set].changes[count++] = changes_[d];
      }
    }
  }

  void begin(Query query) { straight_.push(grid_.node(query.start)); }

  template <class IsClosed>
  bool pop(NodeId& cell, IsClosed is_closed) {
    do {
      if (!diagonal_.empty() &&
          (straight_.empty() || StepQueue::is_before(diagonal_.front(), straight_.front()))) {
        current_ = diagonal_.pop();
      } else if (!straight_.empty()) {
        current_ = straight_.pop();
      } else {
        return false;
      }
      cell = static_cast<NodeId>(current_);
    } while (is_closed(cell));
    return true;
  }

  void push(std::size_t direction) {
    StepQueue& queue = is_diagonal(direction) ? diagonal_ : straight_;
    const StepQueue::Entry entry = current_ + changes_[direction];
    if constexpr (sorted) {
      queue.insert(entry);
    } else {
      queue.push(entry);
    }
  }
  void push_at_once(std::uint8_t steps) requires(!sorted) {
    const unsigned straight = steps & straight_steps;
    const unsigned diagonal = steps & diagonal_steps;
    straight_.push(current_, batches_[straight], bits_in_byte[straight]);
    diagonal_.push(current_, batches_[diagonal], bits_in_byte[diagonal]);
  }

  void clear() {
    straight_.clear();
    diagonal_.clear();
  }
  void make_room() {
    straight_.make_room();
    diagonal_.make_room();
  }
  std::size_t bytes() const { return straight_.bytes() + diagonal_.bytes(); }

 private:
  static std::size_t room_for(const Grid& grid) {
    return 4 * static_cast<std::size_t>(grid.width() + grid.height());
  }

  /// As sets of directions.
  static constexpr unsigned straight_steps = 0b01011010;
  static constexpr unsigned diagonal_steps = 0b10100101;

  const Grid& grid_;
  StepQueue straight_;
  StepQueue diagonal_;
  StepQueue::Entry current_ = 0;
  /// What a step in each direction adds to an entry.
  std::array<StepQueue::Entry, 8> changes_{};
  /// The same for each set of steps that are all of one kind.
  std::array<StepQueue::Batch, diagonal_steps + 1> batches_{};
};

}  // namespace starbench
