#pragma once

#include <optional>

#include "algorithms/domain/graph.hpp"
#include "algorithms/hierarchy/contraction/contraction.hpp"
#include "algorithms/hierarchy/grid/free_space.hpp"
#include "algorithms/hierarchy/grid/links.hpp"
#include "algorithms/hierarchy/index/access_lists.hpp"
#include "algorithms/hierarchy/index/core_landmarks.hpp"
#include "algorithms/hierarchy/index/distance_table.hpp"
#include "algorithms/hierarchy/index/upward_graph.hpp"
#include "algorithms/search/grid_steps.hpp"

namespace starbench::hierarchy {

/// All that is built once for a map.
struct Index {
  PointPacking packing;
  UpwardGraph graph;
  DistanceTable top;
  /// Whether some edge costs nothing, so that a shortest path could hold a loop.
  bool has_free_edges;
  /// Only on grids.
  std::optional<Links> links;
  /// Only beside a table, and where they fit.
  std::optional<AccessLists> access_lists;
  /// Where contraction stopped early. The top is then a core, and has no table.
  std::optional<CoreLandmarks> landmarks;

  static Index of(const Graph& graph);
  static Index of(const FreeSpace& space, const GridSteps& steps, CoreLimit terrain_limit);

  std::size_t bytes() const {
    return graph.bytes() + top.bytes() + (links ? links->bytes() : 0) +
           (access_lists ? access_lists->bytes() : 0) + (landmarks ? landmarks->bytes() : 0);
  }
};

}  // namespace starbench::hierarchy
