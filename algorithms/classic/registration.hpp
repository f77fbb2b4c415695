#pragma once

#include "algorithms/registry/registry.hpp"

namespace starbench {

/// The searches that the best-first loop makes, with its tie-breakers and open lists.
void add_classic_searches(Registry& registry);

}  // namespace starbench
