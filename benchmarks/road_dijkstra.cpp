// Times Dijkstra on a road-like graph of a million nodes beside Boost.Graph's fastest configuration:
// compressed rows, 32-bit weights, no colour map, resetting only what was touched, and stopping at the goal.
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cmath>
#include <cstdio>

#include "algorithms/registry/registry.hpp"
#include "algorithms/support/random.hpp"
#include "benchmarks/stopwatch.hpp"

namespace {

using namespace starbench;

constexpr NodeId side = 1000;
constexpr NodeId size = side * side;

/// Jittered crossings, a third of whose streets are missing, with a faster road along every 16th line.
std::vector<Graph::Edge> road_like_edges(Random& random) {
  std::vector<Graph::Coordinates> places(size);
  for (NodeId y = 0; y < side; ++y) {
    for (NodeId x = 0; x < side; ++x) {
      places[y * side + x] = {x * 1000.0 + random.below(900), y * 1000.0 + random.below(900)};
    }
  }
  std::vector<Graph::Edge> edges;
  const auto maybe_join = [&](NodeId a, NodeId b, bool main_road) {
    if (!main_road && random.chance(0.35)) return;
    const double length = std::hypot(places[a].x - places[b].x, places[a].y - places[b].y);
    const double time = std::round(length * (main_road ? 1 : 2 + random.below(3)));
    edges.insert(edges.end(), {{a, b, time}, {b, a, time}});
  };
  for (NodeId node = 0; node < size; ++node) {
    if (node % side + 1 < side) maybe_join(node, node + 1, node / side % 16 == 0);
    if (node + side < size) maybe_join(node, node + side, node % side % 16 == 0);
  }
  return edges;
}

class BoostDijkstra {
 public:
  explicit BoostDijkstra(const std::vector<Graph::Edge>& edges)
      : distances_(size, unreached), parents_(size) {
    std::vector<std::pair<NodeId, NodeId>> ends;
    std::vector<Street> streets;
    for (const Graph::Edge& edge : edges) {
      ends.emplace_back(edge.from, edge.to);
      streets.push_back({static_cast<std::uint32_t>(edge.weight)});
    }
    graph_ = Rows(boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), streets.begin(), size);
  }

  /// 0 if there is no path.
  double operator()(NodeId start, NodeId goal) {
    distances_[start] = 0;
    try {
      boost::dijkstra_shortest_paths_no_color_map_no_init(
          graph_, start, parents_.data(), distances_.data(), get(&Street::weight, graph_),
          get(boost::vertex_index, graph_), std::less<>(), std::plus<>(), unreached, 0U,
          Stop{{}, goal, &touched_});
    } catch (const Stop&) {
    }
    const double cost = distances_[goal] == unreached ? 0 : distances_[goal];
    for (const NodeId node : touched_) distances_[node] = unreached;
    touched_.clear();
    return cost;
  }

 private:
  struct Street {
    std::uint32_t weight;
  };
  using Rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Street,
                                                  boost::no_property, NodeId, NodeId>;
  struct Stop : boost::default_dijkstra_visitor {
    void discover_vertex(NodeId node, const Rows& /*graph*/) const { touched->push_back(node); }
    void examine_vertex(NodeId node, const Rows& /*graph*/) const {
      if (node == goal) throw Stop(*this);
    }
    NodeId goal;
    std::vector<NodeId>* touched;
  };
  static constexpr std::uint32_t unreached = ~0U;

  Rows graph_;
  std::vector<std::uint32_t> distances_;
  std::vector<NodeId> parents_;
  std::vector<NodeId> touched_;
};

double cost_of(const Graph& graph, const std::vector<Point>& path) {
  Cost cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    cost +=
        std::ranges::find(graph.arcs(Graph::node(path[i - 1])), Graph::node(path[i]), &Graph::Arc::to)->cost;
  }
  return graph.length(cost);
}

}  // namespace

int main() try {
  constexpr int queries = 20;
  Random random(1);
  const std::vector<Graph::Edge> edges = road_like_edges(random);
  BoostDijkstra boost_dijkstra(edges);
  const Domain graph = Graph(size, edges, true);
  PreparedMap prepared(graph);
  MapAccess map(prepared);
  const Registry registry = Registry::standard();
  const auto dijkstra = registry.make_searcher(registry.resolve({{"algorithm", "dijkstra"}}, graph), map);

  double ours = 0;
  double theirs = 0;
  for (int i = 0; i < queries; ++i) {
    const NodeId start = random.below(size);
    const NodeId goal = random.below(size);
    SearchResult result;
    double optimum = 0;
    ours += milliseconds_for([&] {
      dijkstra->search({Graph::point(start), Graph::point(goal)}, result, nullptr);
    });
    theirs += milliseconds_for([&] { optimum = boost_dijkstra(start, goal); });
    if (cost_of(std::get<Graph>(graph), result.path) != optimum) throw std::runtime_error("the costs differ");
  }
  std::printf("Dijkstra on a million nodes: %.2fx Boost.Graph (%.1f ms against %.1f ms)\n", theirs / ours,
              ours / queries, theirs / queries);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
