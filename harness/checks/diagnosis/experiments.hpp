#pragma once

#include "harness/checks/diagnosis/prober.hpp"
#include "harness/checks/diagnosis/proved_causes.hpp"

// Mistakes that a few purpose-made probes settle, whatever else the search does. An experiment that proves
// one also has the prober discount its effects, so that other mistakes can show.

namespace starbench::checks {

/// It finds paths, but fails whenever the start is the goal.
std::optional<ProvedCauses> test_same_ends(Prober& prober);

/// It fails only on maps that are not square.
std::optional<ProvedCauses> test_width_and_height(Prober& prober);

/// The reply does not reach the goal, though there is a path.
bool gave_up(const Reply& reply);
/// It gives up after some number of nodes, which is at most about `most_nodes`.
std::optional<ProvedCauses> test_node_limit(Prober& prober, NodeId most_nodes);

}  // namespace starbench::checks
