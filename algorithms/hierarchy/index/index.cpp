#include "algorithms/hierarchy/index/index.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "algorithms/hierarchy/grid/grid_graph.hpp"

namespace starbench::hierarchy {
namespace {

/// What differs between graphs, subgoals and cells.
struct Recipe {
  const LowerBound* lower_bound = nullptr;
  CoreLimit limit;
  Effort effort = Effort::high;
  AccessLists::Leaves leaves = AccessLists::Leaves::unlisted;
};

Index index_of(PointPacking packing, std::span<const PackedPoint> points, std::vector<Edge> edges,
               const Recipe& recipe) {
  const bool has_free_edges =
      std::ranges::any_of(edges, [](const Edge& edge) { return edge.cost == 0 && edge.from != edge.to; });
  Overlay overlay(static_cast<NodeId>(points.size()), std::move(edges));
  std::vector<NodeId> order =
      contract(overlay, recipe.lower_bound, usual_spare_arcs, recipe.limit, recipe.effort);
  const NodeId core_size = append_core(overlay, order);
  Index index{.packing = packing,
              .graph = {overlay, order, core_size > 0 ? core_size : DistanceTable::size_for(overlay), packing,
                        points},
              .has_free_edges = has_free_edges};
  if (core_size > 0) {
    index.landmarks.emplace(index.graph);
  } else {
    index.top = DistanceTable(index.graph);
    index.access_lists = AccessLists::of(index.graph, index.top, recipe.leaves);
  }
  return index;
}

}  // namespace

Index Index::of(const Graph& graph) {
  std::vector<PackedPoint> nodes(graph.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::vector<Edge> edges;
  edges.reserve(graph.arc_count());
  for (const NodeId from : nodes) {
    for (const Graph::Arc& arc : graph.arcs(from)) edges.push_back({from, arc.to, arc.cost});
  }
  return index_of(PointPacking(), nodes, std::move(edges), {});
}

Index Index::of(const FreeSpace& space, const GridSteps& steps, CoreLimit terrain_limit) {
  GridGraph graph = space.has_subgoals() ? subgoal_graph(space) : cell_graph(space.grid(), steps);
  const LowerBound lower_bound(space, graph.points);
  Recipe recipe{.lower_bound = &lower_bound};
  if (space.has_subgoals()) recipe.leaves = AccessLists::Leaves::listed;
  if (!space.grid().uniform()) {
    recipe.limit = terrain_limit;
    recipe.effort = Effort::low;
  }
  Index index = index_of(space.packing(), graph.points, std::move(graph.edges), recipe);
  graph.links.renumber([&](NodeId node) { return index.graph.number(node); });
  index.links = std::move(graph.links);
  return index;
}

}  // namespace starbench::hierarchy
