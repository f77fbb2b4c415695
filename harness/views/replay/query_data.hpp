#pragma once

#include "harness/views/replay/pack.hpp"
#include "harness/views/solve/solved_query.hpp"

namespace starbench::views {

/// A query with its answers and searches, as harness/views/assets/replay/result.js reads it. `scene` is its
/// map's.
Json query_json(const SolvedQuery& solved, const core::Scene& scene, const Pack& pack);

/// A variant's `colour` and `glyph`, by its index in its suite.
Json look_json(std::size_t variant);

}  // namespace starbench::views
