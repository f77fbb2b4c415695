#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/core/space/measure_options.hpp"
#include "harness/core/space/space.hpp"
#include "harness/spaces/any_angle/published_lengths.hpp"
#include "harness/spaces/cells/robot_walk.hpp"
#include "harness/spaces/cells/swap_hint.hpp"

namespace starbench::spaces {

// Every kind of space, for the code that reads maps and stored runs.

/// Each value that `moves` may take.
std::vector<Moves> all_moves();

/// `multipliers` are those of the terrain, if its cells differ.
std::shared_ptr<const core::Geometry> geometry_of(const Rules& rules, std::vector<double> multipliers = {});

/// The inverse of `Geometry::write`. Throws std::out_of_range, or as nlohmann/json does, if it is damaged.
std::shared_ptr<const core::Geometry> read_geometry(const nlohmann::ordered_json& instance);

/// Of the kind that the grid's `moves` choose.
std::shared_ptr<const core::Space> space_of(Grid grid, core::MeasureOptions measure_options = {},
                                            core::OccupiedCells occupied = {});
/// Without `names`, users know the nodes by their numbers, from 1.
std::shared_ptr<const core::Space> space_of(Graph graph, std::vector<std::string> names = {});

}  // namespace starbench::spaces
