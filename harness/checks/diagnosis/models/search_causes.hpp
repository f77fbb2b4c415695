#pragma once

#include "harness/checks/diagnosis/models/hypothesis_search.hpp"
#include "harness/checks/diagnosis/proved_causes.hpp"

namespace starbench::checks {

// Mistakes inside a search are found by holding a planner's answers against those of model searches. The
// prober and the mistakes must outlive what these return.

/// Gathers wrong answers, and looks for the mistakes with which a model gives them and the right ones too.
/// `lead` is a failure from elsewhere, whose map is tried if the generated ones show too few.
std::optional<ProvedCauses> test_search(Prober& prober, std::span<const Mistake> mistakes,
                                        const Failure* lead);

/// The cause that costs are rounded, if that accounts for every reply that the prober has.
std::optional<core::Cause> rounding_that_fits(const Prober& prober, std::span<const Mistake> mistakes);

}  // namespace starbench::checks
