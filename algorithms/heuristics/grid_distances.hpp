#pragma once

#include <algorithm>

#include "algorithms/domain/step_distance.hpp"
#include "algorithms/registry/components.hpp"

namespace starbench {

/// The claim of a grid distance that is exact for a straight step and gives `diagonal` for a diagonal one.
inline HeuristicClaim claim_for_diagonal(const Grid& grid, double diagonal) {
  if (grid.moves() == Moves::four) return {};
  return {.factor = std::max(1.0, diagonal / static_cast<double>(grid.diagonal()))};
}

struct Manhattan {
  static About about() {
    return {"manhattan", "dx + dy",
            "admissible on 4 moves; with diagonal moves, a factor of sqrt 2 by default"};
  }
  static HeuristicClaim claim(const Settings& /*settings*/, const Problem& problem) {
    const auto& grid = std::get<Grid>(problem.domain);
    return claim_for_diagonal(grid, 2 * static_cast<double>(grid.straight()));
  }
  static StepDistance on_grid(const Settings& /*settings*/, MapAccess& map) {
    return {map.grid(), 2 * map.grid().straight()};
  }
};

struct Chebyshev {
  static About about() { return {"chebyshev", "The larger of dx and dy", "admissible"}; }
  static HeuristicClaim claim(const Settings& /*settings*/, const Problem& /*problem*/) { return {}; }
  static StepDistance on_grid(const Settings& /*settings*/, MapAccess& map) {
    return {map.grid(), map.grid().straight()};
  }
};

struct Octile {
  static About about() {
    return {"octile", "The distance on an empty grid with diagonal moves", "admissible"};
  }
  static HeuristicClaim claim(const Settings& /*settings*/, const Problem& /*problem*/) { return {}; }
  static StepDistance on_grid(const Settings& /*settings*/, MapAccess& map) {
    return {map.grid(), map.grid().diagonal()};
  }
};

}  // namespace starbench
