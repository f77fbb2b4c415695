#pragma once

#include <vector>

#include "algorithms/hierarchy/overlay.hpp"

namespace starbench::hierarchy {

/// Removes every node, the least important first, adding the shortcuts that keep the distances between the
/// rest. Returns the nodes in that order. Throws Refusal if the shortcuts get out of hand.
std::vector<NodeId> contract(Overlay& graph);

}  // namespace starbench::hierarchy
