#pragma once

#include "harness/checks/diagnosis/prober.hpp"
#include "harness/checks/diagnosis/proved_causes.hpp"

namespace starbench::checks {

// A *witness* is a generated map on which the planner gave a wrong answer. A *mutant* is such a map with a
// few small edits.

/// So many random maps are tried before any mutant.
inline constexpr int maps_before_mutants = 300;

std::vector<const Transcript*> witnesses(const Prober& prober);
core::Trial mutant_of(const Transcript& witness, Random& random);
/// Probes until there are enough witnesses. `lead` is a failure from elsewhere, or null.
void gather_wrong_answers(Prober& prober, const Failure* lead);

}  // namespace starbench::checks
