#include <gtest/gtest.h>

#include <set>

#include "algorithms/heuristics/landmark_table.hpp"
#include "algorithms/tie_breakers/tie_break.hpp"
#include "tests/algorithms/reference.hpp"
#include "tests/algorithms/variants.hpp"

namespace starbench::testing {
namespace {

void expect_same_search(const SearchResult& a, const SearchResult& b) {
  EXPECT_EQ(a.path, b.path);
  EXPECT_EQ(a.counters, b.counters);
}

/// Holds every variant that accepts the domain to its promise. Returns the names of the components that ran.
std::set<std::string> check_every_variant(const Domain& domain, const std::vector<Query>& queries,
                                          Random& random) {
  static const std::vector<Settings> variants = every_variant();
  const std::span<const About> lists = registry().choices("open_list");
  Reference reference(domain);
  PreparedMap map(domain);
  std::set<std::string> ran;
  for (Settings settings : variants) {
    const std::optional<Prepared> prepared = unless_refused(settings, map, queries);
    if (!prepared) continue;
    const Settings& resolved = prepared->variant.settings;
    std::optional<Prepared> twin;
    if (resolved.has("open_list") && tie_break_of(resolved) != TieBreak::none) {
      settings.set("open_list", lists[random.below(lists.size())].name);
      twin = unless_refused(settings, map, queries);
    }
    for (const auto& [key, value] : resolved.values()) ran.insert(to_text(value));

    SCOPED_TRACE(registry().name_of(settings));
    for (const Query query : queries) {
      const SearchResult result = (*prepared)(query);
      EXPECT_TRUE(reference.keeps(prepared->variant.guarantee, query, result.path));
      EXPECT_LE(result.counters.peak_open, result.counters.touched);
      if (twin) expect_same_search(result, (*twin)(query));

      Log log;
      const SearchResult observed = (*prepared)(query, &log);
      expect_same_search(observed, result);
      EXPECT_EQ(log.all_expanded.size(), observed.counters.expanded);
      if (observed.counters.expanded > 0) {
        EXPECT_EQ(log.counters, observed.counters);
      }
    }
    if (::testing::Test::HasFailure()) break;
  }
  return ran;
}

std::vector<Query> random_queries(Random& random, const Domain& domain, std::size_t count) {
  std::vector<Query> queries(count);
  for (Query& query : queries) query = random_query(random, domain);
  queries[0].goal = queries[0].start;
  return queries;
}

class EachMoveRule : public ::testing::TestWithParam<Moves> {};
INSTANTIATE_TEST_SUITE_P(Conformance, EachMoveRule, ::testing::ValuesIn(cell_moves));

TEST_P(EachMoveRule, EveryVariantKeepsItsPromise) {
  Random random(1 + static_cast<int>(GetParam()));
  const Moves moves = GetParam();
  const std::vector<Domain> grids{
      random_grid(random, 63, 5, 0.15, {moves}),        random_grid(random, 64, 4, 0.1, {moves, 10, 14}),
      random_grid(random, 65, 3, 0.1, {moves}),         random_grid(random, 13, 14, 0.35, {moves}),
      random_grid(random, 1, 9, 0.1, {moves}),          random_grid(random, 9, 11, 0.2, {moves, 1, 1}),
      random_grid(random, 11, 9, 0.2, {moves, 0.5, 1}),
  };
  std::set<std::string> ran;
  for (const Domain& grid : grids)
    ran.merge(check_every_variant(grid, random_queries(random, grid, 5), random));
  for (const char* name : {"landmarks", "cross", "bidirectional-astar", "hierarchy", "xdp", "xup", "focal",
                           "ara", "ida", "hpa", is_hex(moves) ? "hex" : "jps"}) {
    EXPECT_TRUE(ran.contains(name)) << name;
  }
}

TEST_P(EachMoveRule, EveryVariantKeepsItsPromiseUnderEveryStepCost) {
  Random random(21 + static_cast<int>(GetParam()));
  for (const StepCost step_cost : step_costs) {
    SCOPED_TRACE(name_of(step_cost));
    const Domain grid =
        random_grid(random, 10, 9, 0.15, {.moves = GetParam(), .step_cost = step_cost}, {0.25, 1, 3.5});
    const std::set<std::string> ran = check_every_variant(grid, random_queries(random, grid, 6), random);
    for (const char* name :
         {"landmarks", "bidirectional-astar", "hierarchy", "xdp", "xup", "focal", "ara", "ida", "hpa"})
      EXPECT_TRUE(ran.contains(name)) << name;
  }
}

/// The ends of a path make most of the difference between its two directions, so these get many queries.
TEST_P(EachMoveRule, SearchesThatLookBackwardsAreOptimalWhenTheWayBackCostsMore) {
  Random random(31);
  for (const StepCost step_cost : {StepCost::enter, StepCost::leave}) {
    const Domain grid =
        random_grid(random, 14, 12, 0.1, {.moves = GetParam(), .step_cost = step_cost}, {1, 2, 30});
    Reference reference(grid);
    PreparedMap map(grid);
    for (const Settings& settings :
         std::vector<Settings>{{{"algorithm", "astar"}, {"heuristic", "landmarks"}},
                               {{"algorithm", "bidirectional-astar"}, {"heuristic", "landmarks"}},
                               {{"algorithm", "bidirectional-dijkstra"}}}) {
      const Prepared prepared(settings, map);
      for (const Query query : random_queries(random, grid, 300)) {
        ASSERT_TRUE(reference.keeps(Guarantee::optimal(), query, prepared(query).path))
            << registry().name_of(settings);
      }
    }
  }
}

/// Has parallel arcs, self-loops, zero weights, stray parts, and a table that is anything but consistent.
Graph random_graph(Random& random, bool directed, double most_h) {
  const NodeId size = 30;
  std::vector<Graph::Edge> edges(directed ? 70 : 38);
  for (Graph::Edge& edge : edges) edge = {random.below(size), random.below(size), random.below(40) / 4.0};
  std::vector<Graph::Coordinates> coordinates(size);
  for (auto& place : coordinates) place = {random.below(9) * 1.0, random.below(9) * 1.0};
  for (const Graph::Edge& edge : edges) {
    if (edge.weight == 0) coordinates[edge.to] = coordinates[edge.from];
  }
  const Domain plain = Graph(size, edges, directed);
  const std::vector<Cost> distances = Reference(plain).distances_to({0, 0});
  std::vector<double> table(size);
  for (NodeId node = 0; node < size; ++node) {
    const double distance = distances[node] == infinite_cost ? 9 : length_of(plain, distances[node]);
    table[node] = distance * most_h * random.below(5) / 4;
  }
  return {size, edges, directed, table, coordinates};
}

TEST(Conformance, EveryVariantKeepsItsPromiseOnGraphs) {
  Random random(7);
  std::set<std::string> ran;
  for (int round = 0; round < 8; ++round) {
    const Domain graph = random_graph(random, round % 2 == 0, round % 4 < 2 ? 1 : 2);
    std::vector<Query> queries = random_queries(random, graph, 12);
    if (round < 4) {  // The table belongs to one goal.
      for (Query& query : queries) query.goal = {0, 0};
    }
    ran.merge(check_every_variant(graph, queries, random));
  }
  for (const char* name : {"table", "euclidean", "landmarks", "bidirectional-astar", "hierarchy", "xdp",
                           "xup", "focal", "ara", "ida"}) {
    EXPECT_TRUE(ran.contains(name)) << name;
  }
}

TEST(Conformance, LandmarksHalveTheirTableOnlyIfEveryArcHasATwin) {
  const auto bytes = [](std::vector<Graph::Edge> edges) {
    edges.insert(edges.end(), {{0, 2, 3}, {0, 1, 1}, {2, 0, 3}, {1, 0, 1}});
    const Domain graph = Graph(3, edges, true);
    PreparedMap map(graph);
    MapAccess access(map);
    return LandmarkTable(access, 8).bytes();
  };
  EXPECT_EQ(bytes({{1, 2, 5}, {2, 1, 5}}), 3 * 64);
  EXPECT_EQ(bytes({{1, 2, 5}, {2, 1, 6}}), 3 * 128);
  EXPECT_EQ(bytes({{1, 2, 5}}), 3 * 128);
}

/// No detour pays on these graphs, so a pair's bound is exact only if one of the two is a landmark.
TEST(Conformance, EveryLandmarkCountsHoweverManyThereAre) {
  Random random(9);
  for (const NodeId count : {5, 16, 24, 43, 64}) {
    for (const bool directed : {false, true}) {
      std::vector<Graph::Edge> edges;
      for (NodeId from = 0; from < count; ++from) {
        for (NodeId to = 0; to < (directed ? count : from); ++to) {
          if (to != from) edges.push_back({from, to, 100.0 + random.below(50)});
        }
      }
      const Domain graph = Graph(count, edges, directed);
      PreparedMap map(graph);
      MapAccess access(map);
      const LandmarkTable table(access, count);
      for (const Graph::Edge& edge : edges) {
        ASSERT_EQ(length_of(graph, table.lower_bound(edge.from, edge.to)), edge.weight)
            << count << " landmarks";
      }
    }
  }
}

TEST_P(EachMoveRule, AStarExpandsAllBelowTheOptimumAndNoneAbove) {
  Random random(11);
  const Domain grid = random_grid(random, 40, 30, 0.25, {GetParam()});
  const Reference reference(grid);
  PreparedMap map(grid);
  MapAccess access(map);
  int checked = 0;
  for (const Settings& settings : every_variant()) {
    if (settings.text("algorithm") != "astar" || settings.has("weight") || settings.has("reopen")) continue;
    const std::optional<Prepared> astar = unless_refused(settings, map, {});
    if (!astar || !astar->variant.guarantee.is_optimal()) continue;
    const Settings& resolved = astar->variant.settings;
    const Estimate h = registry().heuristic(resolved.text("heuristic")).make(resolved, access);
    const Query query = random_query(random, grid);
    const std::vector<Cost> g = reference.distances_from(query.start);
    const Cost optimum = g[node_of(grid, query.goal)];
    Log log;
    (*astar)(query, &log);
    const std::set<Point> expanded(log.all_expanded.begin(), log.all_expanded.end());
    ASSERT_EQ(expanded.size(), log.all_expanded.size());
    for (NodeId node = 0; node < g.size(); ++node) {
      const Point cell = point_of(grid, node);
      if (g[node] == infinite_cost || g[node] + h(cell, query.goal) == optimum) continue;
      ASSERT_EQ(expanded.contains(cell), g[node] + h(cell, query.goal) < optimum)
          << registry().name_of(settings);
    }
    ++checked;
  }
  EXPECT_GE(checked, 35);
}

/// `auto` must pick `list`, and search as std::priority_queue does.
void expect_order_of_reference_list(Settings settings, const std::string& list, PreparedMap& map,
                                    Random& random) {
  SCOPED_TRACE(registry().name_of(settings));
  const Prepared fastest(settings, map);
  ASSERT_EQ(fastest.variant.settings.text("open_list"), list);
  settings.set("open_list", "std-priority-queue");
  const Prepared reference(settings, map);
  for (int i = 0; i < 3; ++i) {
    const Query query = random_query(random, map.domain());
    Log fastest_log;
    Log reference_log;
    expect_same_search(fastest(query, &fastest_log), reference(query, &reference_log));
    EXPECT_TRUE(fastest_log.all_expanded == reference_log.all_expanded);
  }
}

/// Large enough for f to fall past the whole ring, and for more ties than insertion takes.
TEST(Conformance, BucketsKeepTheirOrderWhereverFGoes) {
  Random random(4);
  for (const double walls : {0.02, 0.3}) {
    const Domain grid = random_grid(random, 400, 300, walls, {});
    PreparedMap map(grid);
    for (const Settings& settings :
         std::vector<Settings>{{{"algorithm", "greedy"}},
                               {{"algorithm", "astar"}, {"weight", 1.05}},
                               {{"algorithm", "astar"}, {"weight", 1.5}, {"reopen", true}},
                               {{"algorithm", "astar"}, {"weight", 4.0}},
                               {{"algorithm", "astar"}, {"tie_break", "fifo"}},
                               {{"algorithm", "astar"}, {"tie_break", "random"}},
                               {{"algorithm", "bidirectional-astar"}, {"heuristic", "euclidean"}}}) {
      expect_order_of_reference_list(settings, "buckets", map, random);
    }
  }
}

/// Large enough for levels that share a slot, levels that need spreading, and queues that must grow.
TEST_P(EachMoveRule, TunedLoopsExpandInTheOrderOfTheGeneralOne) {
  Random random(5);
  for (const Rules rules : {Rules{GetParam()}, Rules{GetParam(), 1000, 1999}}) {
    const Domain grid = random_grid(random, 330, 240, rules.octile() ? 0.08 : 0.25, rules);
    PreparedMap map(grid);
    using Names = std::vector<const char*>;
    for (const char* heuristic : is_hex(GetParam()) ? Names{"zero", "hex", "landmarks"}
                                                    : Names{"zero", "chebyshev", "octile", "landmarks"}) {
      for (const char* algorithm : {"astar", "bidirectional-astar"}) {
        expect_order_of_reference_list({{"algorithm", algorithm}, {"heuristic", heuristic}}, "levels", map,
                                       random);
      }
    }
  }
}

void expect_f_never_falls(const char* algorithm, const Domain& domain, Query query) {
  PreparedMap map(domain);
  const Prepared prepared({{"algorithm", algorithm}, {"tie_break", "none"}}, map);
  EXPECT_EQ(prepared.variant.settings.text("open_list"), "levels");
  Log log;
  prepared(query, &log);
  std::vector<Cost> f(node_count(domain));
  for (const Log::Reached& event : log.all_reached) f[node_of(domain, event.node)] = event.f;
  EXPECT_GT(log.all_expanded.size(), 10);
  EXPECT_TRUE(std::ranges::is_sorted(log.all_expanded, {}, [&](Point at) { return f[node_of(domain, at)]; }));
}

TEST_P(EachMoveRule, WithNoTieOrderFStillNeverFalls) {
  Random random(6);
  const Domain grid = random_grid(random, 300, 200, 0.2, {GetParam()});
  for (const char* algorithm : {"dijkstra", "astar"})
    expect_f_never_falls(algorithm, grid, random_query(random, grid));
}

/// With no observer, Dijkstra relaxes all of a cell's steps at once. On narrow maps its rows overlap.
TEST_P(EachMoveRule, DijkstraMakesTheSameSearchWhenNobodyWatches) {
  Random random(7);
  for (const Point size : {Point{1, 9}, {2, 30}, {3, 30}, {40, 1}, {300, 200}}) {
    for (const Rules rules : {Rules{GetParam()}, Rules{GetParam(), 1000, 1000}}) {
      const Domain grid = random_grid(random, size.x, size.y, 0.15, rules);
      PreparedMap map(grid);
      const Prepared dijkstra({{"algorithm", "dijkstra"}}, map);
      ASSERT_EQ(dijkstra.variant.settings.text("open_list"), "levels");
      for (int i = 0; i < 5; ++i) {
        const Query query = random_query(random, grid);
        Log log;
        expect_same_search(dijkstra(query), dijkstra(query, &log));
      }
    }
  }
}

TEST(Conformance, TunedDijkstraExpandsAGraphInOrder) {
  Random random(8);
  std::vector<Graph::Edge> edges(9000);
  for (Graph::Edge& edge : edges) edge = {random.below(3000U), random.below(3000U), random.below(961) / 2.0};
  const Domain graph = Graph(3000, edges, false);
  expect_f_never_falls("dijkstra", graph, random_query(random, graph));
}

}  // namespace
}  // namespace starbench::testing
