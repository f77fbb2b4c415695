#pragma once

#include "algorithms/registry/registry.hpp"

namespace starbench {

void add_hierarchy(Registry& registry);

}  // namespace starbench
