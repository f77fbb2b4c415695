#pragma once

#include "algorithms/registry/registry.hpp"

namespace starbench {

void add_bidirectional_searches(Registry& registry);

}  // namespace starbench
