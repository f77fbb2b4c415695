#include "harness/core/judging/optima.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>
#include <thread>

#include "algorithms/support/random.hpp"
#include "harness/spaces/graph/arc_view.hpp"
#include "harness/spaces/oracle/fast_oracle.hpp"
#include "harness/spaces/oracle/radix_queue.hpp"
#include "harness/store/optima_cache.hpp"
#include "harness/support/files.hpp"
#include "tests/verify/grids.hpp"

namespace starbench {
namespace {

namespace fs = std::filesystem;

using Space = std::shared_ptr<const core::Space>;

Space random_grid(Random& random) {
  const int width = 1 + random.below(30);
  const int height = 1 + random.below(30);
  const double walls = random.below(5) / 10.0;
  const int kinds = random.chance(0.5) ? 1 : 3;
  std::vector<std::uint8_t> cells(width * height);
  for (std::uint8_t& cell : cells) cell = random.chance(walls) ? 0 : 1 + random.below(kinds);
  cells[0] = 1;
  Rules rules{.moves = (random.chance(0.6) ? square_moves : hex_moves)[random.below(4)],
              .step_cost = step_costs[random.below(4)]};
  if (random.chance(0.5)) rules = {rules.moves, 10, 10.0 + random.below(11), rules.step_cost};
  return spaces::space_of(Grid(width, height, cells, rules, {1, 0.25, 7.5}));
}

Space random_graph(Random& random) {
  const NodeId size = 1 + random.below(150);
  std::vector<Graph::Edge> edges(random.below(3 * size));
  for (Graph::Edge& edge : edges) edge = {random.below(size), random.below(size), random.below(20) / 4.0};
  return spaces::space_of(Graph(size, edges, random.chance(0.5)));
}

std::vector<Query> random_queries(const Space& space, std::size_t count, Random& random) {
  const Domain& domain = space->domain();
  const auto end = [&] {
    for (;;) {
      const Point point = point_of(domain, random.below(node_count(domain)));
      if (space->is_open(point)) return point;
    }
  };
  std::vector<Query> queries(count);
  for (Query& query : queries) query = {end(), end()};
  return queries;
}

TEST(FastOracle, AgreesWithPlainDijkstraAsLandmarksAreAdded) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Space space = round % 3 == 0 ? random_graph(random) : random_grid(random);
    // It adds landmarks for the queries that it expects, of which only the first are asked.
    const std::vector<Query> queries = random_queries(space, 400, random);
    const auto shared = space->fast_oracle(queries);
    const auto fast = shared->for_one_thread();
    const auto plain = space->plain_oracle();
    for (const Query query : std::span(queries).first(30))
      ASSERT_EQ(fast->optimum(query), plain->optimum(query)) << round;
  }
}

TEST(FastOracle, LandmarksSaveWorkAndAreAddedOnlyWhereThatPays) {
  std::vector<Graph::Edge> line;
  for (NodeId node = 0; node < 100; ++node) line.push_back({node, node + 1, 1});
  const Domain domain = Graph(101, line, false);
  const spaces::ArcView view(std::get<Graph>(domain));
  spaces::ReweightedDijkstra dijkstra(view);
  spaces::OracleLandmarks landmarks(domain, {}, true, 101);
  const auto nodes_reached = [&] {
    const spaces::OracleLandmarks::Guidance guidance = landmarks.guidance(50, 90).value();
    return dijkstra.search(guidance.start, guidance.goal, guidance.potential).nodes_reached;
  };
  const auto table = [&view](NodeId landmark) { return spaces::landmark_distances(view, landmark); };
  EXPECT_GE(nodes_reached(), 80);
  landmarks.add_if_it_pays(0, 50, table);
  EXPECT_GE(nodes_reached(), 80);
  landmarks.add_if_it_pays(0, 1e6, table);
  EXPECT_EQ(nodes_reached(), 42);
}

TEST(FastOracle, ThreadsShareOneMap) {
  Random random(2);
  for (int round = 0; round < 10; ++round) {
    const Space space = random_grid(random);
    const std::vector<Query> queries = random_queries(space, 600, random);
    core::Optima optima(*space, queries, {});
    std::vector<std::jthread> threads;
    for (std::size_t first = 0; first < 3; ++first) {
      threads.emplace_back([&, first] {
        core::OptimumFinder finder(optima);
        const auto plain = space->plain_oracle();
        for (std::size_t i = first; i < queries.size(); i += 3) {
          const core::Optimum optimum = finder.find(queries[i]);
          EXPECT_EQ(optimum.cost, plain->optimum(queries[i]));
          EXPECT_FALSE(optimum.confirmed);
        }
      });
    }
  }
}

TEST(RadixQueue, GivesKeysOfAnySizeInOrder) {
  Random random(3);
  spaces::RadixQueue queue;
  std::vector<std::uint64_t> keys;
  std::multiset<std::uint64_t> waiting;
  std::uint64_t last = 0;
  while (keys.size() < 20'000 || !waiting.empty()) {
    if (keys.size() < 20'000 && (waiting.empty() || random.chance(0.6))) {
      keys.push_back(last + (random.next() >> (2 + random.below(62))));
      waiting.insert(keys.back());
      queue.push(keys.back(), static_cast<NodeId>(keys.size() - 1));
    } else {
      last = waiting.extract(waiting.begin()).value();
      ASSERT_EQ(keys[queue.pop()], last);
    }
  }
  EXPECT_TRUE(queue.empty());
}

class Cache : public testing::Test {
 protected:
  void SetUp() override { setenv("XDG_CACHE_HOME", scratch.path().c_str(), 1); }
  static std::unique_ptr<core::OptimaCache> reopened() { return store::open_optima_cache("key"); }
  static void add(const std::vector<core::OptimaCache::Entry>& entries) { reopened()->append(entries); }
  fs::path file() const { return *fs::directory_iterator(scratch.path() / "starbench"); }

  ScratchFolder scratch;
  /// Every map shares the entries that `add` plants.
  const core::OracleOptions planted{.open_cache = [](const std::string&) { return reopened(); }};
};

TEST_F(Cache, IsKeyedByTheMapItsRulesAndTheOracle) {
  std::set<std::string> keys;
  const auto note_key = [&keys](const std::string& key) { return keys.insert(key), nullptr; };
  const Space space = grid_of({".S@."});
  for (const Space& other : {space, grid_of({".S.."}), grid_of({".S@."}, {Moves::four}),
                             grid_of({".S@."}, {.step_cost = StepCost::enter}),
                             grid_of({".S@."}, {.step_cost = StepCost::leave})}) {
    core::optima_of(*other, {}, {.open_cache = note_key});
  }
  core::optima_of(*space, {}, {.plain = true, .open_cache = note_key});
  EXPECT_EQ(keys.size(), 6);
  for (const std::string& key : keys) EXPECT_TRUE(key.ends_with(space->oracle_version()));
}

TEST_F(Cache, HoldsWhatWasFoundOnlyUnderItsKey) {
  const Space space = grid_of({"..@."});
  core::optima_of(*space, std::vector<Query>{{{0, 0}, {1, 0}}, {{0, 0}, {3, 0}}}, planted);
  EXPECT_EQ(space->length(reopened()->find(0, 1).value_or(0)), 1);
  EXPECT_EQ(reopened()->find(0, 3), infinite_cost);
  EXPECT_EQ(reopened()->find(1, 3), std::nullopt);
  EXPECT_EQ(store::open_optima_cache("other")->find(0, 1), std::nullopt);
}

TEST_F(Cache, NoDamagedByteGivesAWrongOptimum) {
  add({{0, 1, 7}, {1, 0, 8}});
  const std::string whole = read_file(file());
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] ^= 1;
    write_file(file(), damaged);
    const auto cache = reopened();
    EXPECT_EQ(cache->find(0, 1), i < whole.size() / 2 ? std::nullopt : std::optional<Cost>(7));
    EXPECT_EQ(cache->find(1, 0), i < whole.size() / 2 ? std::optional<Cost>(8) : std::nullopt);
  }
}

TEST_F(Cache, ATornEntryDoesNotHideLaterOnes) {
  add({{0, 1, 7}});
  write_file(file(), read_file(file()) + "torn");
  add({{1, 0, 8}});
  EXPECT_EQ(reopened()->find(0, 1), 7);
  EXPECT_EQ(reopened()->find(1, 0), 8);
}

TEST_F(Cache, ConfirmingCorrectsIt) {
  add({{0, 1, 7}});
  const Space space = grid_of({"..@."});
  const Query query{{0, 0}, {1, 0}};
  core::Optima optima(*space, {}, planted);
  core::OptimumFinder finder(optima);
  core::Optimum optimum = finder.find(query);
  EXPECT_EQ(optimum.cost, 7);
  EXPECT_FALSE(finder.confirm(query, optimum));
  EXPECT_EQ(space->length(optimum.cost.value_or(0)), 1);
  finder.save();
  EXPECT_EQ(reopened()->find(0, 1), optimum.cost);
}

TEST_F(Cache, ARecheckedSampleExposesWrongOptimaThatNobodyIsBlamedOn) {
  const Space space = grid_of({std::string(40, '.')});
  std::vector<Query> queries;
  for (int x = 1; x < 40; ++x) {
    queries.push_back({{0, 0}, {x, 0}});
    add({{0, static_cast<NodeId>(x), 7}});
  }
  const std::vector<std::optional<Cost>> optima = core::optima_of(*space, queries, planted);
  for (std::size_t i = 0; i < queries.size(); ++i) EXPECT_EQ(space->length(optima[i].value_or(0)), i + 1);
}

}  // namespace
}  // namespace starbench
