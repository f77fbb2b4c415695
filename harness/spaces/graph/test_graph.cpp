#include "harness/spaces/graph/test_graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "harness/spaces/catalogue.hpp"
#include "harness/support/text.hpp"

namespace starbench::spaces {
namespace {

/// A suite names even the nodes that have only numbers.
std::vector<std::string> node_labels(const TestGraph& graph) {
  std::vector<std::string> labels;
  for (NodeId node = 0; node < graph.size; ++node) {
    labels.push_back(!graph.style.has_names ? std::to_string(node + 1)
                     : node < 26            ? std::string(1, static_cast<char>('a' + node))
                                            : fmt::format("n{}", node + 1));
  }
  return labels;
}

bool keeps_to_style(const TestGraph& graph, NodeId goal) {
  const std::vector<double>& h = graph.h;
  for (const auto& [from, to, weight] : graph.edges) {
    if (weight < graph.least_weight(from, to)) return false;
    if (graph.style.h_values != GraphStyle::HValues::consistent) continue;
    if ((graph.directed ? h[from] - h[to] : std::abs(h[from] - h[to])) > weight) return false;
  }
  return h.empty() || std::ranges::equal(h, graph.distances_to(goal), std::less_equal());
}

struct GraphDraft {
  TestGraph graph;
  std::vector<Query> queries;
};

/// Fails if one of them is an end.
bool remove_nodes(GraphDraft& draft, int first_node, int count) {
  TestGraph& graph = draft.graph;
  const auto first = static_cast<NodeId>(first_node);
  const auto goes = [&](NodeId node) { return node >= first && node < first + count; };
  const auto renumbered = [&](NodeId node) { return node < first ? node : node - count; };
  for (Query& query : draft.queries) {
    for (Point* end : {&query.start, &query.goal}) {
      if (goes(Graph::node(*end))) return false;
      *end = Graph::point(renumbered(Graph::node(*end)));
    }
  }
  std::erase_if(graph.edges, [&](const Graph::Edge& edge) { return goes(edge.from) || goes(edge.to); });
  for (Graph::Edge& edge : graph.edges) edge = {renumbered(edge.from), renumbered(edge.to), edge.weight};
  const auto erase = [&](auto& by_node) {
    if (!by_node.empty()) by_node.erase(by_node.begin() + first, by_node.begin() + first + count);
  };
  erase(graph.coordinates);
  erase(graph.h);
  graph.size -= count;
  return true;
}

bool remove_edges(GraphDraft& draft, int first, int count) {
  std::vector<Graph::Edge>& edges = draft.graph.edges;
  edges.erase(edges.begin() + first, edges.begin() + first + count);
  return true;
}

/// Makes one node of an edge's two.
template <NodeId Graph::Edge::*lost_end, NodeId Graph::Edge::*kept_end>
bool contract_edge(GraphDraft& draft, int first, int count) {
  const NodeId lost = draft.graph.edges[first].*lost_end;
  const NodeId kept = draft.graph.edges[first].*kept_end;
  if (count > 1 || lost == kept) return false;
  remove_edges(draft, first, 1);
  const auto merged = [&](NodeId node) { return node == lost ? kept : node; };
  for (Graph::Edge& edge : draft.graph.edges) edge = {merged(edge.from), merged(edge.to), edge.weight};
  for (Query& query : draft.queries) {
    query = {Graph::point(merged(Graph::node(query.start))), Graph::point(merged(Graph::node(query.goal)))};
  }
  return remove_nodes(draft, static_cast<int>(lost), 1);
}

/// The same, but the other edges of the lost node take on its weight, so that paths through it cost as
/// before.
template <NodeId Graph::Edge::*lost_end, NodeId Graph::Edge::*kept_end>
bool bypass_edge(GraphDraft& draft, int first, int count) {
  const Graph::Edge gone = draft.graph.edges[first];
  for (Graph::Edge& edge : draft.graph.edges) {
    if (edge.from == gone.*lost_end || edge.to == gone.*lost_end) edge.weight += gone.weight;
  }
  return contract_edge<lost_end, kept_end>(draft, first, count);
}

// Each takes a weight toward 1, which is the simplest.
double unit_weight(double /*weight*/) { return 1; }
double halved_weight(double weight) { return weight > 1 ? std::ceil(weight / 2) : weight; }
/// A heavy edge would take thousands of such steps.
double next_whole_weight_down(double weight) {
  return weight > 1 && weight <= 100 ? std::ceil(weight) - 1 : weight;
}

template <double (*simpler)(double)>
bool simplify_weights(GraphDraft& draft, int first, int count) {
  bool changed = false;
  for (Graph::Edge& edge : std::span(draft.graph.edges).subspan(first, count)) {
    changed = changed || simpler(edge.weight) != edge.weight;
    edge.weight = simpler(edge.weight);
  }
  return changed;
}

bool clear_estimates(GraphDraft& draft, int first, int count) {
  const std::span<double> run = std::span(draft.graph.h).subspan(first, count);
  const bool changed = std::ranges::max(run) > 0;
  std::ranges::fill(run, 0);
  return changed;
}

int count_nodes(const TestGraph& graph) { return static_cast<int>(graph.size); }
int count_edges(const TestGraph& graph) { return static_cast<int>(graph.edges.size()); }
int count_estimates(const TestGraph& graph) { return static_cast<int>(graph.h.size()); }

struct GraphSimplification {
  int (*count_parts)(const TestGraph&);
  bool (*apply)(GraphDraft&, int first, int count);
};

constexpr auto graph_simplifications = std::to_array<GraphSimplification>({
    {count_nodes, remove_nodes},
    {count_edges, remove_edges},
    {count_edges, contract_edge<&Graph::Edge::from, &Graph::Edge::to>},
    {count_edges, contract_edge<&Graph::Edge::to, &Graph::Edge::from>},
    {count_edges, bypass_edge<&Graph::Edge::from, &Graph::Edge::to>},
    {count_edges, bypass_edge<&Graph::Edge::to, &Graph::Edge::from>},
    {count_estimates, clear_estimates},
    {count_edges, simplify_weights<unit_weight>},
    {count_edges, simplify_weights<halved_weight>},
    {count_edges, simplify_weights<next_whole_weight_down>},
});

void mutate(GraphDraft& draft, Random& random) {
  TestGraph& graph = draft.graph;
  if (graph.edges.empty()) return;
  const std::size_t index = random.below(graph.edges.size());
  Graph::Edge& edge = graph.edges[index];
  const NodeId node = random.below(graph.size);
  switch (random.below(6)) {
    case 0:
      remove_edges(draft, static_cast<int>(index), 1);
      return;
    case 1:
      return graph.edges.push_back(
          {edge.from, node, std::max(edge.weight, graph.least_weight(edge.from, node))});
    case 2:
      draft.queries[random.below(draft.queries.size())].start = Graph::point(node);
      return;
    case 3:
      edge.weight = std::ceil(edge.weight * core::draw_one_of(random, {0.5, 1.5}));
      return;
    default:
      edge.weight += core::draw_one_of(random, {-1, 1}) * (graph.style.has_whole_weights ? 1 : 0.25);
  }
}

}  // namespace

double TestGraph::least_weight(NodeId from, NodeId to) const {
  if (!style.weight_per_length) return 0;
  const double length =
      std::hypot(coordinates[from].x - coordinates[to].x, coordinates[from].y - coordinates[to].y);
  return std::ceil(*style.weight_per_length * length);
}

/// Bellman and Ford's method. The long chains that are generated lead to the last node, so going through the
/// edges backward takes few passes.
std::vector<double> TestGraph::distances_to(NodeId goal) const {
  std::vector<double> distances(size, HUGE_VAL);
  distances[goal] = 0;
  for (std::vector<double> before; before != distances;) {
    before = distances;
    for (std::size_t i = edges.size(); i-- > 0;) {
      const auto& [from, to, weight] = edges[i];
      distances[from] = std::min(distances[from], weight + distances[to]);
      if (!directed) distances[to] = std::min(distances[to], weight + distances[from]);
    }
  }
  return distances;
}

std::shared_ptr<const core::Space> TestGraph::space() const {
  return space_of(Graph(size, edges, directed, h, coordinates),
                  style.has_names ? node_labels(*this) : std::vector<std::string>());
}

std::string TestGraph::description() const {
  return fmt::format("{} graph of {}", directed ? "directed" : "undirected", counted(size, "node"));
}

std::vector<std::string> TestGraph::suite_lines() const {
  const std::vector<std::string> labels = node_labels(*this);
  std::vector<std::string> lines{"graph:", fmt::format("  directed: {}", directed),
                                 fmt::format("  nodes: [{}]", fmt::join(labels, ", ")),
                                 edges.empty() ? "  edges: []" : "  edges:"};
  for (const auto& [from, to, weight] : edges) {
    lines.push_back(fmt::format("    - [{}, {}, {}]", labels[from], labels[to], weight));
  }
  if (!coordinates.empty()) lines.emplace_back("  coordinates:");
  for (NodeId node = 0; node < coordinates.size(); ++node) {
    lines.push_back(fmt::format("    {}: [{}, {}]", labels[node], coordinates[node].x, coordinates[node].y));
  }
  if (!h.empty()) lines.emplace_back("  h:");
  for (NodeId node = 0; node < h.size(); ++node) {
    lines.push_back(fmt::format("    {}: {}", labels[node], h[node]));
  }
  return lines;
}

std::vector<int> TestGraph::part_counts() const {
  std::vector<int> counts;
  counts.reserve(graph_simplifications.size());
  for (const GraphSimplification& way : graph_simplifications) counts.push_back(way.count_parts(*this));
  return counts;
}

std::optional<core::Trial> TestGraph::simplified(std::size_t way, int first, int count,
                                                 const core::Trial& trial) const {
  GraphDraft draft{*this, trial.queries};
  if (!graph_simplifications.at(way).apply(draft, first, count)) return std::nullopt;
  if (!keeps_to_style(draft.graph, Graph::node(draft.queries.back().goal))) return std::nullopt;
  return core::Trial{std::make_shared<TestGraph>(std::move(draft.graph)), std::move(draft.queries)};
}

core::Trial TestGraph::mutated(Random& random, std::vector<Query> queries) const {
  GraphDraft draft{*this, std::move(queries)};
  for (int edits = core::draw_between(random, 1, 3); edits > 0; --edits) {
    GraphDraft edited = draft;
    mutate(edited, random);
    if (keeps_to_style(edited.graph, Graph::node(edited.queries.back().goal))) draft = std::move(edited);
  }
  return {std::make_shared<TestGraph>(std::move(draft.graph)), std::move(draft.queries)};
}

}  // namespace starbench::spaces
