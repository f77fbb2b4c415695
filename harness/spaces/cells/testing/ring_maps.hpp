#pragma once

#include "harness/spaces/cells/testing/cell_test_map.hpp"

namespace starbench::spaces {

/// Near ties on cells. Each map is a ring of corridors, and its query's ends are almost opposite each other:
///
///     .......@@@@     One way round takes the diagonal, and the other has straight steps in its place. Ten
///     .@@@@@..@@@     diagonal steps cost 14.14, so against 14 straight ones they lose by 1%, and a planner
///     S@@@@@@..@@     that prices them at 1.39 prefers them.
///     .@@@@@@@..@
///     .......G...     One way also runs straight at the goal, while the other passes it and turns back. On a
///                     long enough ring, an estimate that is too high by any factor makes the second look
///                     better, however the diagonals are priced, or if there are none.
class RingMaps {
 public:
  explicit RingMaps(std::shared_ptr<const CellGeometry> geometry);

  /// As `TrialGenerator::near_tie`.
  core::Trial make(Random random, std::size_t round) const;

 private:
  struct Design {
    /// Of the upper corridor.
    int length = 0;
    /// How many more of them one way is to have than the other. Without any the ring is a thin rectangle.
    int diagonals = 0;
    /// By how much the two ways should then differ.
    double excess = 0;
  };

  CellDraft ring(int length, int diagonals, Random random) const;
  CellDraft fitted_ring(const Design& design, Random random) const;

  std::shared_ptr<const CellGeometry> geometry_;
  /// The shortest rings first.
  std::vector<Design> designs_;
};

}  // namespace starbench::spaces
