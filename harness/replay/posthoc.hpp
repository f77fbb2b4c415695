#pragma once

#include <string>

#include "harness/solve/solved_query.hpp"

namespace starbench {

/// The search of `solved.variants[variant]` as a Posthoc search trace, version 1.4.0, in JSON. The trace
/// draws the map too.
std::string posthoc_trace(const SolvedQuery& solved, std::size_t variant);

}  // namespace starbench
