#pragma once

#include "harness/views/replay/pack.hpp"
#include "harness/views/solve/solved_query.hpp"

namespace starbench::views {

/// A recorded search as harness/views/assets/replay/search.js reads it: a column for each field of an event.
Json search_json(const Trace& trace, const core::Space& space, const core::Scene& scene, const Pack& pack);

}  // namespace starbench::views
