#pragma once

#include <algorithm>
#include <limits>

#include "algorithms/domain/types.hpp"

namespace starbench {

/// A promise to find a legal path whenever one exists, costing at most `factor` times the optimum.
struct Guarantee {
  double factor = 1;

  static constexpr Guarantee optimal() { return {1}; }
  static constexpr Guarantee within(double factor) { return {std::max(factor, 1.0)}; }
  static constexpr Guarantee valid() { return {std::numeric_limits<double>::infinity()}; }

  constexpr bool is_optimal() const { return factor == 1; }
  constexpr bool is_bounded() const { return factor != valid().factor; }

  constexpr bool allows(Cost cost, Cost optimum) const {
    if (cost <= optimum || !is_bounded()) return true;
    if (is_optimal() || optimum == 0) return false;
    // The ratio is rounded as the factor was, so 12 against 10 is within 1.2.
    return static_cast<double>(static_cast<long double>(cost) / static_cast<long double>(optimum)) <= factor;
  }
  friend bool operator==(Guarantee, Guarantee) = default;
};

}  // namespace starbench
