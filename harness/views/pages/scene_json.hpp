#pragma once

#include <span>
#include <string>

#include "harness/core/space/terrain_key.hpp"
#include "harness/support/json.hpp"
#include "harness/views/pages/route.hpp"

// Scenes and routes, as harness/views/assets/page and scripts/figures read them.

namespace starbench::views {

Json scene_json(const core::Scene& scene);

/// The keys of a scene that colour its cells: `bands` and `terrain`.
Json ground_json(const core::Tiling& tiling);

/// Its `path`, and its `fault` or null.
Json route_json(const Route& route);
Json fault_json(const Route& route);

/// A `label` and a `colour` for each band; none where all the ground costs 1.
Json terrain_json(const core::TerrainKey& key);

inline Json pair_json(Position point) { return {point.x, point.y}; }
/// x and y in turn.
std::vector<float> coordinates_of(std::span<const Position> points);
std::string packed_points(std::span<const Position> points);

/// Up to three decimals, with no trailing zeros.
std::string length_text(double length);

}  // namespace starbench::views
