#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "algorithms/registry/registry.hpp"
#include "algorithms/support/random.hpp"
#include "harness/verify/oracle.hpp"
#include "harness/verify/path_check.hpp"

namespace starbench {
namespace {

using Cells = std::vector<std::uint8_t>;

const Registry& registry() {
  static const Registry standard = Registry::standard();
  return standard;
}

/// Each move rule with the default costs, both ends of the allowed range, and costs a hair inside those.
std::vector<Rules> all_rules() {
  std::vector<Rules> all{{Moves::four}, {Moves::four, 3, 4}};
  for (const Moves moves : {Moves::eight, Moves::eight_cut_one, Moves::eight_cut_any}) {
    all.insert(all.end(), {{moves},
                           {moves, 2, 3},
                           {moves, 1, 1},
                           {moves, 1, 2},
                           {moves, 1, 1.000001},
                           {moves, 999'999.999999, 1'000'000 + 999'999.999997}});
  }
  return all;
}

Settings with(Settings settings, const char* key, const char* value) {
  settings.set(key, value);
  return settings;
}

std::string describe(const Grid& grid, const Settings& settings, Query query) {
  std::ostringstream text;
  text << registry().name_of(settings) << ", moves " << name_of(grid.moves()) << ", costs "
       << grid.rules().straight << ' ' << grid.rules().diagonal << ", from " << query.start.x << ','
       << query.start.y << " to " << query.goal.x << ',' << query.goal.y;
  for (NodeId node = 0; node < std::min<NodeId>(grid.size(), 2000); ++node) {
    text << (node % grid.width() == 0 ? "\n" : "") << (grid.cells()[node] != 0 ? '.' : '@');
  }
  return text.str();
}

/// A grid with queries and their optima.
class Trial {
 public:
  Trial(Grid grid, std::vector<Query> queries)
      : domain_(std::move(grid)), map_(domain_), queries_(std::move(queries)) {
    Oracle oracle(domain_);
    for (const Query query : queries_) optima_.push_back(oracle.optimum(query));
  }

  /// Holds the variant to its guarantee.
  std::vector<SearchResult> run(const Settings& settings, Observer* observer = nullptr) {
    const Variant variant = registry().resolve(settings, domain_);
    MapAccess access(map_);
    const auto searcher = registry().make_searcher(variant, access);
    std::vector<SearchResult> results(queries_.size());
    for (std::size_t i = 0; i < queries_.size() && !testing::Test::HasFailure(); ++i) {
      searcher->search(queries_[i], results[i], observer);
      const auto context = [&] { return describe(std::get<Grid>(domain_), variant.settings, queries_[i]); };
      EXPECT_EQ(results[i].path.empty(), !optima_[i]) << context();
      if (!optima_[i]) continue;
      const PathCheck check = check_path(domain_, queries_[i], results[i].path);
      EXPECT_EQ(check.fault, "") << context();
      EXPECT_TRUE(variant.guarantee.allows(check.cost, *optima_[i])) << context();
    }
    return results;
  }

  /// Both algorithms, on each of the open lists, must make the very same search.
  void run_alike(const Settings& settings, std::initializer_list<const char*> open_lists = {"auto", "heap"}) {
    std::vector<SearchResult> first;
    for (const char* algorithm : {"jps", "jps-plus"}) {
      for (const char* open_list : open_lists) {
        const Settings variant = with(with(settings, "algorithm", algorithm), "open_list", open_list);
        const std::vector<SearchResult> results = run(variant);
        if (first.empty()) first = results;
        for (std::size_t i = 0; i < results.size() && !testing::Test::HasFailure(); ++i) {
          EXPECT_TRUE(results[i].path == first[i].path && results[i].counters == first[i].counters)
              << describe(std::get<Grid>(domain_), variant, queries_[i]);
        }
      }
    }
  }

 private:
  Domain domain_;
  PreparedMap map_;
  std::vector<Query> queries_;
  std::vector<std::optional<Cost>> optima_;
};

std::vector<Point> open_cells(const Grid& grid) {
  std::vector<Point> open;
  for (NodeId node = 0; node < grid.size(); ++node) {
    if (grid.cells()[node] != 0) open.push_back(grid.point(node));
  }
  return open;
}

/// Walls are short runs in any direction, so that there are slanted and solid ones as well as specks.
Trial random_trial(Random& random, std::int32_t width, std::int32_t height, Rules rules, double density,
                   int query_count) {
  Cells cells(width * height, 1);
  const int longest = 1 + random.below(2) * random.below(12);
  for (auto walls = static_cast<int>(density * width * height); walls > 0;) {
    Point at{random.below(width), random.below(height)};
    const Point step{random.below(3) - 1, random.below(2)};
    for (int rest = 1 + random.below(longest); rest > 0 && at.x >= 0 && at.x < width && at.y < height;
         --rest) {
      cells[at.y * width + at.x] = 0;
      at = {at.x + step.x, at.y + step.y};
      --walls;
    }
  }
  cells[random.below(cells.size())] = 1;
  Grid grid(width, height, cells, rules);
  const std::vector<Point> open = open_cells(grid);
  std::vector<Query> queries{{open.front(), open.back()}, {open.back(), open.front()}};
  while (std::ssize(queries) < query_count) {
    queries.push_back({open[random.below(open.size())], open[random.below(open.size())]});
  }
  return {std::move(grid), std::move(queries)};
}

Trial small_trial(Random& random, Rules rules) {
  const std::int32_t width = 1 + random.below(24);
  const std::int32_t height = 1 + random.below(24);
  return random_trial(random, width, height, rules, 0.1 * random.below(7), 16);
}

Grid drawn(const std::vector<std::string>& rows, Rules rules = {}) {
  Cells cells;
  for (const std::string& row : rows) {
    for (const char tile : row) cells.push_back(tile == '.');
  }
  return {static_cast<std::int32_t>(rows[0].size()), static_cast<std::int32_t>(rows.size()), cells, rules};
}

std::string refusal(const Settings& settings, const Domain& domain) {
  try {
    registry().resolve(settings, domain);
  } catch (const Refusal& refused) {
    return refused.what();
  }
  return "";
}

TEST(JumpPoints, AreOptimalBetweenAllCellsOfEverySmallGrid) {
  for (const Moves moves : all_moves) {
    for (const auto& [width, height] : {Point{4, 3}, Point{3, 4}}) {
      for (unsigned pattern = 0; pattern < 1U << width * height; ++pattern) {
        Cells cells;
        for (int cell = 0; cell < width * height; ++cell) cells.push_back(pattern >> cell & 1);
        const Grid grid(width, height, cells, {moves});
        const std::vector<Point> open = open_cells(grid);
        std::vector<Query> queries;
        for (const Point start : open) {
          for (const Point goal : open) queries.push_back({start, goal});
        }
        Trial(grid, queries).run({{"algorithm", "jps"}});
      }
    }
  }
}

TEST(JumpPoints, SearchAlikeAndOptimallyUnderAllRulesAndCosts) {
  Random random(1);
  for (const Rules& rules : all_rules()) {
    EXPECT_TRUE(registry().resolve({{"algorithm", "jps"}}, drawn({".."}, rules)).guarantee.is_optimal());
    for (int i = 0; i < 300; ++i) small_trial(random, rules).run_alike({});
  }
}

TEST(JumpPoints, SearchAlikeOnEveryOpenList) {
  Random random(2);
  for (const Moves moves : all_moves) {
    random_trial(random, 150, 140, {moves}, 0.2, 8)
        .run_alike({}, {"jump-buckets", "heap", "std-priority-queue", "std-make-heap", "std-multimap"});
  }
}

TEST(JumpPoints, CrossTheEdgesOfWordsAndOfTheLongestSweep) {
  Random random(3);
  for (const Moves moves : all_moves) {
    for (const std::int32_t side : {56, 57, 58, 63, 64, 65, 127, 128, 129, 257}) {
      for (const double density : {0.0, 0.003, 0.03, 0.3}) {
        random_trial(random, side, 9, {moves}, density, 6).run_alike({});
        random_trial(random, 9, side, {moves}, density, 6).run_alike({});
      }
      random_trial(random, side, side, {moves}, 0.01, 4).run_alike({});
    }
  }
}

TEST(JumpPoints, SpanTheLongestSide) {
  Random random(4);
  for (const Moves moves : all_moves) {
    for (const Rules& rules : {Rules{moves}, Rules{moves, 1'000'000, 1'500'000.000001}}) {
      random_trial(random, Grid::max_side, 4, rules, 0.0002, 3).run_alike({});
      random_trial(random, 4, Grid::max_side, rules, 0.0002, 3).run_alike({});
    }
  }
}

TEST(JumpPoints, KeepTheGuaranteesOfOtherOptions) {
  std::vector<Settings> variants{
      {{"weight", 0.0}}, {{"weight", 0.6}}, {{"heuristic", "manhattan"}, {"weight", 0.5}}};
  for (const About& tie_break : registry().choices("tie_break"))
    variants.push_back({{"tie_break", tie_break.name}});
  for (const char* heuristic : {"zero", "euclidean", "chebyshev", "octile"}) {
    variants.push_back({{"heuristic", heuristic}});
  }
  for (const bool reopen : {false, true}) {
    for (const double weight : {1.01, 1.3, 10.0})
      variants.push_back({{"weight", weight}, {"reopen", reopen}});
    variants.push_back({{"heuristic", "manhattan"}, {"reopen", reopen}});
    variants.push_back({{"tie_break", "add-cross"}, {"k", 5.0}, {"reopen", reopen}});
  }
  Random random(5);
  for (const Rules& rules : all_rules()) {
    for (int i = 0; i < 60; ++i) {
      Trial trial = small_trial(random, rules);
      for (const Settings& variant : variants) trial.run_alike(variant, {"auto"});
    }
  }
}

// Pruning by arrival, without reopening, finds no path here.
TEST(JumpPoints, StayCompleteUnderAWeight) {
  const Grid grid = drawn({"......", "......", "......", "@@@@..", "......", "......", ".@....", "......",
                           "....@.", "......", "......", "......", ".@..@.", "......", "......", "......"},
                          {Moves::eight_cut_any});
  Trial trial(grid, {{{4, 14}, {0, 2}}});
  for (const bool reopen : {false, true}) trial.run_alike({{"weight", 3.0}, {"reopen", reopen}}, {"auto"});
  const auto reopens = [&](double weight) {
    return registry().resolve({{"algorithm", "jps"}, {"weight", weight}}, grid).settings.flag("reopen");
  };
  EXPECT_TRUE(reopens(3));
  EXPECT_FALSE(reopens(1));
}

// Pruning by arrival misses the shortest path here.
TEST(JumpPoints, StayOptimalWhenADiagonalSavesNothing) {
  const Grid grid = drawn({".@......@......@", "@@@..@.@...@....", "...@....@...@...", "@......@.@.....@",
                           "....@.@....@....", ".@..@..@.@......", "..........@....@", ".@@.@.......@...",
                           "...@..@.........", ".......@@@....@@", ".@@...@@........", "@.....@.@..@.@@."},
                          {Moves::eight_cut_any, 1, 2});
  Trial(grid, {{{2, 2}, {9, 10}}}).run_alike({{"heuristic", "euclidean"}}, {"auto"});
}

TEST(JumpPoints, ExpandOnlyTheCornersOfAWall) {
  const Grid grid = drawn({".........",  //
                           "....@....",  //
                           "....@....",  //
                           "....@...."});
  const auto results =
      Trial(grid, {{{1, 3}, {8, 3}}, {{1, 3}, {3, 0}}, {{1, 3}, {1, 3}}}).run({{"algorithm", "jps"}});
  EXPECT_EQ(results[0].path, (std::vector<Point>{{1, 3}, {3, 1}, {3, 0}, {5, 0}, {8, 3}}));
  EXPECT_EQ(results[0].counters.expanded, 3);
  EXPECT_EQ(results[1].counters, (Counters{.expanded = 1, .generated = 1, .touched = 2, .peak_open = 1}));
  EXPECT_EQ(results[2].counters, (Counters{.touched = 1, .peak_open = 1}));
}

TEST(JumpPoints, TellAnObserverTheSameOnEveryLoop) {
  struct Log final : Observer {
    void reached(Point node, Point parent, Cost g, Cost h, Cost f) override {
      pushes.emplace_back(node, parent, g, h, f);
    }
    void expanded(Point node, const Counters& counters) override {
      expansions.emplace_back(node, counters, pushes.size());
    }
    std::vector<std::tuple<Point, Point, Cost, Cost, Cost>> pushes;
    std::vector<std::tuple<Point, Counters, std::size_t>> expansions;
  };
  Random random(6);
  Trial trial = random_trial(random, 40, 40, {}, 0.2, 20);
  Log general;
  trial.run({{"algorithm", "jps"}, {"open_list", "heap"}}, &general);
  ASSERT_GT(general.expansions.size(), 100);
  for (const char* algorithm : {"jps", "jps-plus"}) {
    Log tuned;
    trial.run({{"algorithm", algorithm}}, &tuned);
    EXPECT_TRUE(tuned.pushes == general.pushes && tuned.expansions == general.expansions) << algorithm;
  }
}

TEST(JumpPoints, RefuseWhatTheyCannotDo) {
  for (const char* algorithm : {"jps", "jps-plus"}) {
    const Settings plain{{"algorithm", algorithm}};
    EXPECT_NE(refusal(plain, Grid(2, 1, {1, 2}, {}, {1, 3})).find("cost the same"), std::string::npos);
    EXPECT_EQ(refusal(plain, Grid(2, 1, {2, 2}, {}, {1, 3})), "");
    EXPECT_NE(refusal(plain, Graph(2, {}, /*directed=*/false)).find("this is a graph"), std::string::npos);
    EXPECT_NE(refusal(with(with(plain, "open_list", "jump-buckets"), "tie_break", "fifo"), drawn({".."}))
                  .find("jump-buckets needs"),
              std::string::npos);
  }
}

}  // namespace
}  // namespace starbench
