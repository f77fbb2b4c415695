#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "algorithms/domain/grid.hpp"
#include "harness/core/space/scene.hpp"

// For a grid that is `wide()`, and so has no short list of multipliers.

namespace starbench::spaces {

/// Up to 255 of its multipliers, rising from the lightest to the heaviest, with about as many cells between
/// each two. Drawings shade by these, and fuzzing takes its terrain from them.
std::vector<double> spread_of_multipliers(const Grid& grid);

/// Square tiles for any grid, which must outlive them.
core::Tiling tiling_of(const Grid& grid);

/// As a results folder keeps it, or null if it is too large.
nlohmann::ordered_json stored_wide_grid(const Grid& grid);
/// Throws Json::exception or Refusal if it is damaged.
Grid restore_wide_grid(const nlohmann::ordered_json& stored, const Rules& rules);

/// The multiplier that a cell's whole-number weight stands for, on any grid. Verdicts have no tolerance, so
/// a planner must be given this and not the one that was rounded to it.
double held_multiplier(const Grid& grid, NodeId node);

}  // namespace starbench::spaces
