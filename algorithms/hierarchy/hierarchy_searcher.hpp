#pragma once

#include <memory>

#include "algorithms/domain/prepared_map.hpp"
#include "algorithms/hierarchy/contraction/contraction.hpp"
#include "algorithms/registry/searcher.hpp"

namespace starbench::hierarchy {

/// Over open terrain the last nodes to be contracted have hundreds of arcs. They would take most of the time
/// to build and to search, so they are left as a core.
inline constexpr CoreLimit terrain_core{.arcs = 30'000, .arcs_a_node = 20};

/// A query links each end to the hierarchy, climbs from both as far as the top, and looks up the way across.
/// Far ends need not climb, as their access nodes are stored. On terrain, contraction stops at `limit`, and a
/// query searches the core that is left.
///
/// Linking a cell to its subgoals, or an end to its stored access nodes, counts as expanding it. So does
/// reading a row of the top's table, and each entry read counts as a successor.
std::unique_ptr<Searcher> make_searcher(MapAccess& map, CoreLimit limit = terrain_core);

}  // namespace starbench::hierarchy
