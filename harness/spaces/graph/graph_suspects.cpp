#include <algorithm>
#include <cmath>
#include <map>

#include "harness/core/space/testing/heuristic_causes.hpp"
#include "harness/core/space/testing/probe_kit.hpp"
#include "harness/core/space/testing/suspect.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/spaces/graph/graph_space.hpp"

namespace starbench::spaces {
namespace {

using Arcs = std::vector<Graph::Edge>;

const Graph& graph_of(const core::Space& space) { return static_cast<const GraphSpace&>(space).graph(); }

/// `change(arcs)` edits those of any graph, which come in the order in which a planner is given them.
template <class Change>
core::Suspect misread_arcs(const core::Cause& cause, Change change) {
  const auto reread = [change](std::shared_ptr<const core::Space> space) {
    const auto* original = dynamic_cast<const GraphSpace*>(space.get());
    if (original == nullptr) return space;
    const Graph& graph = original->graph();
    Arcs arcs;
    for (NodeId from = 0; from < graph.size(); ++from) {
      for (const auto& [to, cost] : graph.arcs(from)) arcs.push_back({from, to, graph.length(cost)});
    }
    change(arcs);
    return space_of(
        Graph(graph.size(), arcs, true, {}, {graph.coordinates().begin(), graph.coordinates().end()}));
  };
  return {.cause = cause, .reread = reread, .combines = true};
}

/// `merge(earlier, later)` gives the one weight that is kept for two parallel arcs.
core::Suspect merged_arcs(const std::string& name, const std::string& keeps,
                          double (*merge)(double, double)) {
  return misread_arcs(
      {.name = "parallel-arcs-" + name,
       .text = "of two parallel arcs it keeps " + keeps + ", not the cheaper one",
       .fix = "Keep a list of arcs for each node, or the least weight for each pair of nodes."},
      [merge](Arcs& arcs) {
        std::map<std::pair<NodeId, NodeId>, double> weights;
        for (const auto& [from, to, weight] : arcs) {
          const auto [kept, is_new] = weights.try_emplace({from, to}, weight);
          if (!is_new) kept->second = merge(kept->second, weight);
        }
        arcs.clear();
        for (const auto& [ends, weight] : weights) arcs.push_back({ends.first, ends.second, weight});
      });
}

core::Distance by_coordinates(double (*formula)(double, double), std::optional<core::Cause> mistake = {}) {
  return {std::move(mistake), [formula](const core::Space& space) {
            return [places = graph_of(space).coordinates(), formula](NodeId from, NodeId to) {
              if (places.empty()) return 0.0;
              return formula(std::abs(places[from].x - places[to].x),
                             std::abs(places[from].y - places[to].y));
            };
          }};
}

/// What a planner for the suite's graphs may rely on being there.
struct GraphExtras {
  bool has_names;
  bool has_table;
  bool has_coordinates;

  /// All nodes lie at one point and have h = 0, so that no heuristic spares a search any of them.
  std::shared_ptr<const core::Space> space(NodeId size, const Arcs& edges) const {
    std::vector<std::string> names(has_names ? size : 0);
    for (std::size_t node = 0; node < names.size(); ++node) names[node] = "n" + std::to_string(node);
    return space_of(Graph(size, edges, false, std::vector<double>(has_table ? size : 0),
                          std::vector<Graph::Coordinates>(has_coordinates ? size : 0)),
                    std::move(names));
  }
};

core::NodeLimitProbes graph_node_limit_probes(GraphExtras extras, NodeId steps) {
  core::NodeLimitProbes node_limit_probes;
  Arcs chain;
  Arcs star;
  for (NodeId node = 0; node <= steps; ++node) {
    node_limit_probes.passage.queries.push_back({Graph::point(0), Graph::point(node)});
    node_limit_probes.turned_passage.queries.push_back({Graph::point(steps), Graph::point(steps - node)});
    if (node == 0) continue;
    chain.push_back({node - 1, node, 1});
    star.push_back({node == steps ? steps - 1 : 0, node, node == steps - 1 ? 2.0 : 1.0});
  }
  node_limit_probes.passage.space = node_limit_probes.turned_passage.space = extras.space(steps + 1, chain);
  node_limit_probes.hall = {extras.space(steps + 1, star), {node_limit_probes.passage.queries.back()}};
  return node_limit_probes;
}

}  // namespace

std::vector<core::Suspect> GraphGeometry::suspects() const {
  std::vector<core::Suspect> all{
      misread_arcs({.name = "ignored-weights",
                    .text = "it ignores the weights, and finds the path with the fewest arcs",
                    .fix = "Order the queue by the sum of the weights, as Dijkstra's algorithm does."},
                   [](Arcs& arcs) {
                     for (Graph::Edge& arc : arcs) arc.weight = 1;
                   }),
      misread_arcs({.name = "ignored-directions",
                    .text = "it ignores the directions of arcs, and follows each both ways",
                    .fix = "Add each arc only at its tail. An undirected edge is given as two arcs."},
                   [](Arcs& arcs) {
                     for (const auto& [from, to, weight] : Arcs(arcs)) arcs.push_back({to, from, weight});
                   }),
      misread_arcs({.name = "reversed-arcs",
                    .text = "it follows each arc against its direction",
                    .fix = "An arc is [from, to, weight]."},
                   [](Arcs& arcs) {
                     for (Graph::Edge& arc : arcs) std::swap(arc.from, arc.to);
                   }),
      misread_arcs(
          {.name = "zero-weights",
           .text = "it takes an arc of weight 0 for no arc",
           .fix = "Mark a missing arc by infinity or by its absence."},
          [](Arcs& arcs) { std::erase_if(arcs, [](const Graph::Edge& arc) { return arc.weight == 0; }); }),
      merged_arcs("last", "the last", [](double /*earlier*/, double later) { return later; }),
      merged_arcs("first", "the first", [](double earlier, double /*later*/) { return earlier; }),
      merged_arcs("dearer", "the dearer", [](double a, double b) { return std::max(a, b); }),
      merged_arcs("sum", "the sum", [](double a, double b) { return a + b; })};
  std::ranges::move(Geometry::suspects(), std::back_inserter(all));
  return all;
}

core::ProbeKit GraphGeometry::probe_kit(const core::Space& sample) const {
  const Graph& graph = graph_of(sample);
  const GraphExtras extras{!names_.empty(), !graph.table().empty(), !graph.coordinates().empty()};
  core::ProbeKit kit{
      .distances = {core::Distance::zero()},
      .lightest = [](const core::Space& /*space*/) { return 1.0; },
      .node_limit_probes = [extras](NodeId steps) { return graph_node_limit_probes(extras, steps); }};
  if (!extras.has_coordinates) return kit;
  kit.distances.push_back(by_coordinates([](double x, double y) { return std::hypot(x, y); }));
  kit.distances.push_back(by_coordinates([](double x, double y) { return x + y; }, core::manhattan_cause()));
  kit.distances.push_back(
      by_coordinates([](double x, double y) { return x * x + y * y; }, core::squared_cause()));
  return kit;
}

}  // namespace starbench::spaces
