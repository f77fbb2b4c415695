#pragma once

#include <span>
#include <vector>

#include "algorithms/hierarchy/contraction/overlay.hpp"

namespace starbench::hierarchy {

/// The nodes of a contracted graph as they are to lie in memory. Each node below the top comes after all that
/// have an arc up to it, and the last `top_size` of `order` come last.
///
/// They are in the postorder of a depth-first search down the hierarchy. So the nodes of a district lie
/// together, and a search that climbs out of it misses the cache less often. A core keeps the
/// graph's own order, in which near cells have near numbers.
std::vector<NodeId> in_memory_order(const Overlay& graph, std::span<const NodeId> order, NodeId top_size);

}  // namespace starbench::hierarchy
