#pragma once

#include <memory>

#include "algorithms/domain/prepared_map.hpp"
#include "algorithms/registry/searcher.hpp"

namespace starbench::hierarchy {

/// A query links each end to the hierarchy, climbs from both as far as the top, and looks up the way across.
///
/// Linking a cell to its subgoals counts as expanding it. So does reading a row of the top's table, and each
/// entry read counts as a successor.
std::unique_ptr<Searcher> make_searcher(MapAccess& map);

}  // namespace starbench::hierarchy
