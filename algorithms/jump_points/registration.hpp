#pragma once

#include "algorithms/registry/registry.hpp"

namespace starbench {

void add_jump_point_searches(Registry& registry);

}  // namespace starbench
