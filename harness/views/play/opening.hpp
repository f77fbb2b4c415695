#pragma once

#include "harness/views/solve/choice.hpp"

namespace starbench::views {

/// The query that the page opens on, as an index into the instance's `queries`: the first, or the end of an
/// episode, where a counterexample's failure is.
std::size_t opening_query(const core::Instance& instance);

/// As `choose_query`, but what the user leaves out is chosen for them. Of many variants it keeps the user's
/// own planners, and the first of the others.
QueryChoice choose_opening(const core::Experiment& suite, RowNames names);

}  // namespace starbench::views
