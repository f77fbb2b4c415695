#pragma once

#include "harness/spaces/cells/testing/cell_test_map.hpp"

namespace starbench::spaces {

/// A trial that begins on `map`, and blocks and opens cells between its queries. Most queries repeat an
/// earlier one or keep its goal, since that is when a planner reuses what it has kept. The rest are drawn
/// from `fresh`, which is not empty.
core::Trial episode_on(const CellTestMap& map, std::span<const Query> fresh, Random& random);

}  // namespace starbench::spaces
