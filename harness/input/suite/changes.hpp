#pragma once

#include <filesystem>
#include <optional>

#include "harness/core/space/history.hpp"
#include "harness/input/formats/dynamic_scenario.hpp"
#include "harness/input/suite/map_cache.hpp"
#include "harness/input/suite/queries.hpp"

// The three ways to say how a map changes: in `queries`, in a dynamic scenario, and by `walk`.
namespace starbench::input {

/// If this entry of a `queries` list is a `block` or an `open`, adds it to `history` and returns true.
bool read_change(const Yaml& entry, const SourcedMap& map, core::History& history);

/// Makes one episode of the queries, and marks those with an end that is blocked when they are asked.
void place_in_history(std::span<core::PlannedQuery> queries, const core::History& history,
                      const core::Space& original);

/// Reads the patch file too.
DynamicScenario read_dynamic_scenario(std::string_view text, const std::filesystem::path& file,
                                      InputFiles& files);

/// As in the competition, planners are given the map as it is at the scenario's first query. This returns how
/// to get that, and takes the patches that make it out of the history.
MapSource take_first_map(DynamicScenario& scenario, const std::filesystem::path& file,
                         const GridOptions& options);

/// The queries of an instance's `walk`. They begin on `spaces::without_walls(map)`.
QueryList read_walk(const Yaml& walk, const SourcedMap& map);

/// The map with which each episode begins, with hashes that also cover the history. A changing map has no
/// layer of water, which is then a wall.
MapCache::CachedMap changing_map(const MapCache::CachedMap& map, const core::History& history,
                                 bool is_walked);

}  // namespace starbench::input
