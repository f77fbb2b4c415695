#pragma once

#include "algorithms/registry/registry.hpp"

namespace starbench {

void add_heuristics(Registry& registry);

}  // namespace starbench
