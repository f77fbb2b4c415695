#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <utility>

#include "algorithms/hierarchy/contraction/contraction.hpp"
#include "algorithms/hierarchy/hierarchy_searcher.hpp"
#include "algorithms/hierarchy/index/index.hpp"
#include "algorithms/support/random.hpp"
#include "tests/algorithms/reference.hpp"
#include "tests/algorithms/support.hpp"

namespace starbench {
namespace {

using testing::Reference;

/// Counts for itself what a search shows it.
struct Recount : Observer {
  std::set<Point> touched;
  std::set<Point> distinct;
  std::uint64_t expansions = 0;

  void reached(Point node, Point parent, Cost /*g*/, Cost /*h*/, Cost /*f*/) override {
    touched.insert(node);
    EXPECT_TRUE(touched.contains(parent));
  }
  void expanded(Point node, const Counters& counters) override {
    EXPECT_TRUE(touched.contains(node));
    distinct.insert(node);
    EXPECT_EQ(counters.expanded, ++expansions);
  }
};

class Trial {
 public:
  explicit Trial(Domain domain, hierarchy::CoreLimit limit = hierarchy::terrain_core)
      : domain_(std::move(domain)), searcher_(hierarchy::make_searcher(access_, limit)) {}

  std::vector<Point> points() const {
    std::vector<Point> points;
    const Grid* grid = std::get_if<Grid>(&domain_);
    for (NodeId node = 0; node < node_count(domain_); ++node) {
      if (grid == nullptr || grid->cells()[node] != 0) points.push_back(point_of(domain_, node));
    }
    return points;
  }

  SearchResult search(Query query, Observer* observer = nullptr) {
    SearchResult result{.path = {{7, 7}}};
    searcher_->search(query, result, observer);
    return result;
  }

  /// Tries every start with some goals.
  ::testing::AssertionResult is_optimal(Random& random, int goals) {
    const std::vector<Point> all = points();
    for (int i = 0; i < goals && !all.empty(); ++i) {
      const Point goal = all[random.below(all.size())];
      const std::vector<Cost> optima = reference_.distances_to(goal);
      for (const Point start : all) {
        const std::string fault = fault_of({start, goal}, optima[node_of(domain_, start)]);
        if (fault.empty()) continue;
        return ::testing::AssertionFailure()
               << start.x << ',' << start.y << " to " << goal.x << ',' << goal.y << ": " << fault;
      }
    }
    return ::testing::AssertionSuccess();
  }

 private:
  std::string fault_of(Query query, Cost optimum) {
    std::vector<Point> path = search(query).path;
    if (path.empty()) return optimum == infinite_cost ? "" : "no path";
    const std::optional<Cost> cost = reference_.cost_of(query, path);
    if (cost != optimum) return cost ? "not the shortest" : "not legal";
    std::ranges::sort(path);
    return std::ranges::adjacent_find(path) == path.end() ? "" : "a point comes twice";
  }

  Domain domain_;
  Reference reference_{domain_};
  PreparedMap map_{domain_};
  MapAccess access_{map_};
  std::unique_ptr<Searcher> searcher_;
};

/// Specks, and discs, whose slanted sides are full of notches.
Grid random_grid(Random& random, std::int32_t width, std::int32_t height, Rules rules, int kinds = 1) {
  const double specks = random.chance(0.4) ? 0 : 0.05 * random.below(10);
  std::vector<std::uint8_t> cells(width * height);
  for (std::uint8_t& cell : cells) cell = random.chance(specks) ? 0 : 1 + random.below(kinds);
  for (int discs = random.below(6); discs > 0; --discs) {
    const Point centre{random.below(width), random.below(height)};
    const int radius_squared = random.below(width * height / 10 + 1);
    for (std::int32_t cell = 0; cell < width * height; ++cell) {
      const Point offset{cell % width - centre.x, cell / width - centre.y};
      if (offset.x * offset.x + offset.y * offset.y < radius_squared) cells[cell] = 0;
    }
  }
  return {width, height, std::move(cells), rules, {1.5, 0.25, 7}};
}

Graph random_graph(Random& random, NodeId size) {
  const int weights = random.chance(0.5) ? 3 : 1000;
  std::vector<Graph::Edge> edges(random.below(4 * size));
  for (Graph::Edge& edge : edges)
    edge = {random.below(size), random.below(size), 0.5 * random.below(weights)};
  return {size, edges, random.chance(0.7)};
}

Rules random_rules(Random& random, Moves moves) {
  constexpr std::array diagonals{std::numbers::sqrt2, std::numbers::sqrt2, 1.0, 2.0, 1.1, 1.9};
  return {moves, 1, diagonals[random.below(diagonals.size())], step_costs[random.below(step_costs.size())]};
}

class HierarchyOnGrids : public ::testing::TestWithParam<Moves> {};
INSTANTIATE_TEST_SUITE_P(EveryMoveRule, HierarchyOnGrids, ::testing::ValuesIn(testing::cell_moves));

TEST_P(HierarchyOnGrids, IsOptimalOnSmallMaps) {
  for (int seed = 0; seed < (is_hex(GetParam()) ? 100 : 1000); ++seed) {
    Random random(seed);
    const Point size{1 + random.below(20), 1 + random.below(20)};
    Trial trial(random_grid(random, size.x, size.y, random_rules(random, GetParam())));
    ASSERT_TRUE(trial.is_optimal(random, 4)) << "seed " << seed;
  }
}

TEST_P(HierarchyOnGrids, IsOptimalOnMapsAboutAWordWide) {
  for (int seed = 0; seed < (is_hex(GetParam()) ? 1 : 12); ++seed) {
    Random random(seed);
    Trial trial(random_grid(random, 63 + seed % 3, 70, random_rules(random, GetParam())));
    ASSERT_TRUE(trial.is_optimal(random, 3)) << "seed " << seed;
  }
}

TEST_P(HierarchyOnGrids, IsOptimalOnTerrain) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Point size{1 + random.below(30), 1 + random.below(30)};
    Trial trial(random_grid(random, size.x, size.y, random_rules(random, GetParam()), 3));
    ASSERT_TRUE(trial.is_optimal(random, 4)) << "seed " << seed;
  }
}

TEST_P(HierarchyOnGrids, IsOptimalAcrossACore) {
  for (int seed = 0; seed < 80; ++seed) {
    Random random(seed);
    const Point size{1 + random.below(30), 1 + random.below(30)};
    Trial trial(random_grid(random, size.x, size.y, random_rules(random, GetParam()), 2 + seed % 2),
                {.arcs = 0, .arcs_a_node = random.below(12U)});
    ASSERT_TRUE(trial.is_optimal(random, 3)) << "seed " << seed;
  }
}

TEST(Hierarchy, IsOptimalAcrossACoreWhoseCostsDwarfItsRounding) {
  for (const StepCost step_cost : step_costs) {
    Random random(1);
    Trial trial(testing::random_grid(random, 30, 30, 0.3, {.step_cost = step_cost}, {1, 1, 1.001, 50'000}),
                {.arcs = 0, .arcs_a_node = 6});
    EXPECT_TRUE(trial.is_optimal(random, 6)) << name_of(step_cost);
  }
}

/// Follows the nodes that are reached with an estimate, as only those of a core are.
struct CoreOrder : Observer {
  std::map<Point, Cost> open;
  std::map<Point, Cost> successors;
  int checked = 0;

  void reached(Point node, Point /*parent*/, Cost /*g*/, Cost h, Cost f) override {
    if (h > 0) successors[node] = f;
  }
  void expanded(Point node, const Counters& /*counters*/) override {
    if (const auto entry = open.extract(node)) {
      ++checked;
      EXPECT_TRUE(
          std::ranges::none_of(open, [&](const auto& other) { return other.second < entry.mapped(); }));
    }
    successors.merge(open);
    open = std::exchange(successors, {});
  }
};

TEST(Hierarchy, ExpandsACoreInTheOrderOfAStar) {
  Random random(1);
  Trial trial(testing::random_grid(random, 50, 50, 0.1, {}, {1, 2, 5}), {.arcs = 0, .arcs_a_node = 7});
  const std::vector<Point> points = trial.points();
  int checked = 0;
  for (int i = 0; i < 200; ++i) {
    CoreOrder order;
    trial.search({points[random.below(points.size())], points[random.below(points.size())]}, &order);
    checked += order.checked;
  }
  EXPECT_GT(checked, 500);
}

TEST(Hierarchy, IsOptimalOnGraphsWithLoopsParallelArcsAndFreeArcs) {
  for (int seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    Trial trial(random_graph(random, 1 + random.below(seed % 50 == 0 ? 400 : 40)));
    ASSERT_TRUE(trial.is_optimal(random, 6)) << "seed " << seed;
  }
}

TEST(Hierarchy, UnpacksLongShortcutsRoundAOneWayRing) {
  constexpr NodeId size = 1500;
  std::vector<Graph::Edge> edges(size);
  for (NodeId node = 0; node < size; ++node) edges[node] = {node, (node + 1) % size, 1.0 + node % 7};
  Random random(1);
  EXPECT_TRUE(Trial(Graph(size, edges, true)).is_optimal(random, 1));
}

/// Streets between neighbouring crossings, some of them missing.
Graph town(Random& random, NodeId side, bool directed, double scale = 1) {
  std::vector<Graph::Edge> edges;
  const auto join = [&](NodeId a, NodeId b) {
    if (random.chance(0.8)) edges.push_back({a, b, 1 + scale * random.below(9)});
    if (directed && random.chance(0.8)) edges.push_back({b, a, 1 + scale * random.below(9)});
  };
  for (NodeId node = 0; node < side * side; ++node) {
    if ((node + 1) % side != 0) join(node, node + 1);
    if (node + side < side * side) join(node, node + side);
  }
  return {side * side, edges, directed};
}

TEST(Hierarchy, IsOptimalInATownBetweenNearAndFarEnds) {
  for (const bool directed : {false, true}) {
    Random random(1);
    EXPECT_TRUE(Trial(town(random, 70, directed)).is_optimal(random, 3)) << directed;
  }
}

TEST(Hierarchy, IsOptimalWhereCostsAreTooLargeForAccessLists) {
  Random random(1);
  const Graph graph = town(random, 8, false, 1e15);
  EXPECT_FALSE(hierarchy::Index::of(graph).access_lists);
  EXPECT_TRUE(Trial(graph).is_optimal(random, 20));
}

TEST(Hierarchy, ExpandsOnlyFarEndsAndTheirAccessNodes) {
  constexpr NodeId size = 5000;
  std::vector<Graph::Edge> road(size - 1);
  for (NodeId node = 0; node + 1 < size; ++node) road[node] = {node, node + 1, 1};
  Trial trial(Graph(size, road, false));
  // Along one road each end has at most two access nodes, and only the start's have their rows read.
  for (NodeId start = 0; start < 500; ++start) {
    const SearchResult result = trial.search({Graph::point(start), Graph::point(start + size / 2)});
    ASSERT_EQ(result.path.size(), size / 2 + 1);
    ASSERT_LE(result.counters.expanded, 4) << start;
  }
}

TEST(Hierarchy, IsOptimalRoundAHub) {
  constexpr NodeId size = 1000;
  Random random(1);
  std::vector<Graph::Edge> edges;
  for (NodeId node = 1; node < size; ++node) {
    edges.push_back({0, node, 1.0 + random.below(300)});
    edges.push_back({node, node - 1, 1.0 + random.below(30)});
  }
  EXPECT_TRUE(Trial(Graph(size, edges, false)).is_optimal(random, 3));
}

TEST(Hierarchy, RefusesAGraphWhoseShortcutsExplode) {
  constexpr NodeId size = 4000;
  Random random(1);
  std::vector<hierarchy::Edge> tangle;
  std::vector<hierarchy::Edge> ribbon;
  for (NodeId i = 0; i < 3 * size; ++i) {
    const NodeId from = i % size;
    tangle.push_back({from, random.below(size), 1 + random.below(100)});
    ribbon.push_back({from, (from + 1 + random.below(5U)) % size, 1 + random.below(100)});
  }
  hierarchy::Overlay exploding(size, tangle);
  EXPECT_THROW(hierarchy::contract(exploding, nullptr, 0), Inapplicable);
  hierarchy::Overlay tame(size, ribbon);
  EXPECT_EQ(hierarchy::contract(tame, nullptr, 0).size(), size);
  EXPECT_EQ(tame.remaining_arcs(), 0);
}

TEST(Hierarchy, CrossesTheLargestWidth) {
  std::vector<std::uint8_t> cells(2 * Grid::max_side, 1);
  cells[Grid::max_side - 2] = 0;
  Trial trial(Grid(Grid::max_side, 2, cells));
  const Point goal{Grid::max_side - 1, 0};
  const std::vector<Point> path = trial.search({{0, 1}, goal}).path;
  ASSERT_GE(path.size(), 3);
  EXPECT_EQ(path[path.size() - 2], (Point{goal.x, 1}));
  EXPECT_EQ(path.back(), goal);
}

TEST(Hierarchy, CountsWhatItShowsAnObserver) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const Rules rules = random_rules(random, testing::cell_moves[seed / 2 % 8]);
    Trial trial(
        seed % 3 == 0 ? Domain(random_graph(random, 80)) : random_grid(random, 30, 25, rules, seed % 3),
        seed % 2 == 0 ? hierarchy::terrain_core : hierarchy::CoreLimit{.arcs = 0, .arcs_a_node = 7});
    const std::vector<Point> points = trial.points();
    for (int i = 0; i < 30 && !points.empty(); ++i) {
      SCOPED_TRACE(seed);
      const Query query{points[random.below(points.size())], points[random.below(points.size())]};
      Recount recount;
      const SearchResult observed = trial.search(query, &recount);
      const SearchResult plain = trial.search(query);
      ASSERT_EQ(observed.path, plain.path);
      ASSERT_EQ(observed.counters, plain.counters);
      ASSERT_EQ(plain.counters.expanded, recount.expansions);
      ASSERT_LE(plain.counters.peak_open, plain.counters.touched);
      ASSERT_EQ(plain.counters.touched, recount.touched.size());
      ASSERT_EQ(plain.counters.reopened, recount.expansions - recount.distinct.size());
    }
  }
}

}  // namespace
}  // namespace starbench
