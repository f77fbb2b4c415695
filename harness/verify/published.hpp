#pragma once

#include <cmath>
#include <optional>

#include "harness/suite/plan.hpp"

namespace starbench {

/// Whether a published length is wrong. `optimum` is absent where there is no path.
inline bool disagrees(double published, std::optional<double> optimum, PublishedPrecision precision) {
  return !optimum || std::abs(published - *optimum) > precision.absolute + precision.relative * *optimum;
}

}  // namespace starbench
