#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "harness/spaces/graph/graph_space.hpp"
#include "harness/spaces/graph/test_graph.hpp"

namespace starbench::spaces {
namespace {

GraphStyle style_of(const GraphSpace& space) {
  const Graph& graph = space.graph();
  const std::span<const Cost> h = graph.table();
  const std::span<const Graph::Coordinates> places = graph.coordinates();
  GraphStyle style{.has_names = !space.names().empty(),
                   .h_values = h.empty() ? GraphStyle::HValues::none : GraphStyle::HValues::consistent};
  double least_ratio = HUGE_VAL;
  for (NodeId from = 0; from < graph.size(); ++from) {
    for (const auto& [to, cost] : graph.arcs(from)) {
      const double weight = graph.length(cost);
      style.has_whole_weights = style.has_whole_weights && weight == std::floor(weight);
      if (!h.empty() && h[from] > cost + h[to]) style.h_values = GraphStyle::HValues::admissible;
      if (places.empty()) continue;
      const double length = std::hypot(places[from].x - places[to].x, places[from].y - places[to].y);
      if (length > 0) least_ratio = std::min(least_ratio, weight / length);
    }
  }
  // A planner may estimate by the plain distance, or by any multiple that is safe on this graph.
  if (!places.empty())
    style.weight_per_length = least_ratio > 1e9 ? 1 : std::max(1.0, std::ceil(least_ratio));
  return style;
}

class GraphPainter {
 public:
  using Size = core::TrialGenerator::Size;

  GraphPainter(const GraphStyle& style, Random random) : random_(random) { graph_.style = style; }

  core::Trial paint(Size size) {
    graph_.size = choose_size(size);
    graph_.directed = random_.chance(0.5);
    if (graph_.style.weight_per_length) add_coordinates();
    add_edges();
    std::vector<Query> queries;
    for (int count = between(1, 6); count > 0; --count) {
      const Query fresh{Graph::point(any_node()), Graph::point(any_node())};
      queries.push_back(core::next_query(random_.below(24U), fresh, queries));
    }
    return finish(std::move(queries));
  }

  /// The nodes lie along a line, and each edge weighs a trifle more than its length. So all the routes from
  /// one end to the other nearly tie, and the more nearly the longer the line is.
  core::Trial paint_near_tie(double line_length) {
    graph_.size = between(4, 9);
    graph_.directed = random_.chance(0.5);
    const double scale = graph_.style.weight_per_length.value_or(1);
    const int span = std::max(10, static_cast<int>(line_length / scale));
    std::vector<int> places(graph_.size);
    for (int& place : places) place = random_.below(span);
    std::ranges::sort(places);
    if (graph_.style.weight_per_length) {
      for (const int place : places) graph_.coordinates.push_back({static_cast<double>(place), 0});
    }
    const double unit = graph_.style.has_whole_weights ? 1 : 0.25;
    for (NodeId to = 1; to < graph_.size; ++to) {
      for (NodeId from = 0; from < to; ++from) {
        if (!random_.chance(0.5)) continue;
        graph_.edges.push_back({from, to, scale * (places[to] - places[from]) + unit * between(0, 3)});
      }
    }
    return finish({first_to_last()}, 1);
  }

  /// Each node is joined to two of the few before it, so a search must pass nearly all to reach the last.
  core::Trial paint_chain(NodeId size) {
    graph_.size = size;
    graph_.directed = random_.chance(0.5);
    if (graph_.style.weight_per_length) add_coordinates();
    for (NodeId to = 1; to < size; ++to) {
      for (const NodeId from : {to - 1, shortly_before(to)}) {
        graph_.edges.push_back({from, to, graph_.least_weight(from, to) + between(1, 10)});
      }
    }
    return finish({first_to_last()});
  }

  /// The nodes that are fewest arcs from the start.
  core::Trial copy_around(const Graph& model, Query query, NodeId nodes) {
    graph_.directed = model.directed();
    std::vector<NodeId> kept{Graph::node(query.start)};
    std::unordered_map<NodeId, NodeId> numbers{{kept.front(), 0}};
    for (std::size_t i = 0; i < kept.size(); ++i) {
      for (const Graph::Arc& arc : model.arcs(kept[i])) {
        if (kept.size() < nodes && numbers.emplace(arc.to, kept.size()).second) kept.push_back(arc.to);
      }
      if (graph_.style.weight_per_length) graph_.coordinates.push_back(model.coordinates()[kept[i]]);
    }
    graph_.size = static_cast<NodeId>(kept.size());
    for (NodeId from = 0; from < graph_.size; ++from) {
      for (const Graph::Arc& arc : model.arcs(kept[from])) {
        const auto to = numbers.find(arc.to);
        if (to == numbers.end() || (!graph_.directed && to->second < from)) continue;
        const double weight = std::max(model.length(arc.cost), graph_.least_weight(from, to->second));
        graph_.edges.push_back({from, to->second, has_table() ? std::ceil(4 * weight) / 4 : weight});
      }
    }
    const auto goal = numbers.find(Graph::node(query.goal));
    return finish(
        {goal == numbers.end() ? first_to_last() : Query{Graph::point(0), Graph::point(goal->second)}}, 1);
  }

 private:
  bool has_table() const { return graph_.style.h_values != GraphStyle::HValues::none; }
  Query first_to_last() const { return {Graph::point(0), Graph::point(graph_.size - 1)}; }
  NodeId shortly_before(NodeId node) { return node - 1 - random_.below(std::min(node, 3U)); }

  /// Any h values are `share` of the true distances, or random shares if none is given.
  core::Trial finish(std::vector<Query> queries, std::optional<double> share = std::nullopt) {
    if (has_table()) {
      for (Query& query : queries) query.goal = queries.front().goal;
      add_table(Graph::node(queries.front().goal), share);
    }
    return {std::make_shared<TestGraph>(std::move(graph_)), std::move(queries)};
  }

  int between(int least, int most) { return core::draw_between(random_, least, most); }
  NodeId any_node() { return random_.below(graph_.size); }

  NodeId choose_size(Size size) {
    const int kind = size == Size::tiny ? 0 : random_.below(1000);
    if (size == Size::medium || (kind >= 700 && kind < 980)) return between(8, 24);
    return kind < 700 ? between(1, 7) : kind < 999 ? between(25, 70) : between(120, 600);
  }

  /// On a small square, nodes share places, and so can have edges of no weight.
  void add_coordinates() {
    const int side = core::draw_one_of(random_, {2, 5, 20});
    for (NodeId node = 0; node < graph_.size; ++node) {
      graph_.coordinates.push_back(
          {static_cast<double>(random_.below(side)), static_cast<double>(random_.below(side))});
    }
  }

  void add_edges() {
    const int heaviest = core::draw_one_of(random_, {1, 3, 10, 10, 100});
    const double unit = graph_.style.has_whole_weights || random_.chance(0.3) ? 1 : 0.25;
    const double zeros = core::draw_one_of(random_, {0.0, 0.0, 0.1, 0.4});
    const auto add = [&](NodeId from, NodeId to) {
      const double weight = random_.chance(zeros) ? 0 : unit * between(1, heaviest);
      graph_.edges.push_back({from, to, graph_.least_weight(from, to) + weight});
    };
    // Random edges alone leave paths short, and many goals out of reach.
    if (random_.chance(0.5)) {
      for (NodeId node = 1; node < graph_.size; ++node) add(shortly_before(node), node);
    }
    const double parallels = core::draw_one_of(random_, {0.0, 0.1, 0.3});
    for (NodeId count = graph_.size * between(1, 5) / 2; count > 0; --count) {
      if (!graph_.edges.empty() && random_.chance(parallels)) {
        const Graph::Edge twin = graph_.edges[random_.below(graph_.edges.size())];
        add(twin.from, twin.to);
      } else {
        const NodeId from = any_node();
        add(from, any_node());
      }
    }
  }

  /// One share of every true distance is consistent. Shares that differ are only admissible.
  void add_table(NodeId goal, std::optional<double> given_share) {
    graph_.h = graph_.distances_to(goal);
    double farthest = 0;
    for (const double distance : graph_.h) farthest = std::max(farthest, std::isinf(distance) ? 0 : distance);
    const auto any_share = [this] { return core::draw_one_of(random_, {0.0, 0.5, 0.75, 1.0, 1.0}); };
    const double share = given_share ? *given_share : any_share();
    const bool varies = !given_share && graph_.style.h_values == GraphStyle::HValues::admissible;
    for (double& h : graph_.h) h = std::min(h, farthest) * (varies ? any_share() : share);
  }

  Random random_;
  TestGraph graph_;
};

class GraphGenerator final : public core::TrialGenerator {
 public:
  explicit GraphGenerator(const GraphStyle& style) : style_(style) {}

  std::string description() const override {
    std::vector<std::string> parts{style_.has_whole_weights ? "whole weights" : "fractional weights"};
    if (style_.has_names) parts.emplace_back("named nodes");
    if (const std::optional<double> ratio = style_.weight_per_length) {
      parts.push_back(*ratio == 1 ? "coordinates" : fmt::format("coordinates at a scale of {}", *ratio));
    }
    if (style_.h_values == GraphStyle::HValues::consistent) parts.emplace_back("consistent h values");
    if (style_.h_values == GraphStyle::HValues::admissible) parts.emplace_back("admissible h values");
    return fmt::format("graphs with {}", fmt::join(parts, ", "));
  }

  core::Trial generate(Random random, Size size) const override {
    return GraphPainter(style_, random).paint(size);
  }

  /// Ten rounds at each length, from 10 to 100,000.
  core::Trial near_tie(Random random, std::size_t round) const override {
    return GraphPainter(style_, random).paint_near_tie(std::pow(10, 1 + round / 10 % 5));
  }

  /// From 80 nodes to 20,480.
  core::Trial large(Random random, std::size_t round) const override {
    return GraphPainter(style_, random).paint_chain(80U << (round % 9));
  }

  core::Trial excerpt(const core::Space& space, Query query, NodeId nodes) const override {
    return GraphPainter(style_, Random(0))
        .copy_around(static_cast<const GraphSpace&>(space).graph(), query, nodes);
  }

 private:
  GraphStyle style_;
};

}  // namespace

std::unique_ptr<core::TrialGenerator> GraphGeometry::generator(const LoadSpace& load) const {
  return std::make_unique<GraphGenerator>(style_of(static_cast<const GraphSpace&>(*load())));
}

}  // namespace starbench::spaces
