#include "harness/core/judging/verdict.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <map>

#include "tests/verify/grids.hpp"

namespace starbench {
namespace {

using core::Path;
using Space = std::shared_ptr<const core::Space>;

core::PathCheck walked(const Space& space, const Path& path) {
  return space->check({core::nearest_point(path.front()), core::nearest_point(path.back())}, path);
}

core::Verdict judged(const Space& space, Query query, const Path& path,
                     Guarantee guarantee = Guarantee::optimal()) {
  return core::verdict_on(*space, query, path, guarantee, space->plain_oracle()->optimum(query));
}

TEST(PathCheck, EachMoveRuleAllowsItsOwnDiagonals) {
  const std::vector<std::vector<std::string>> by_blocked_sides{{"..", ".."}, {".@", ".."}, {".@", "@."}};
  for (const Moves moves : square_moves) {
    for (int sides = 0; sides < 3; ++sides) {
      const Space space = grid_of(by_blocked_sides[sides], {moves});
      EXPECT_EQ(walked(space, {{0, 0}, {1, 1}}).fault.empty(), sides < static_cast<int>(moves));
    }
  }
}

TEST(PathCheck, RunsAreWalkedCellByCell) {
  const Space space = grid_of({"....", "....", "..@."});
  const core::PathCheck check = walked(space, {{0, 0}, {1, 1}, {1, 1}, {3, 1}});
  EXPECT_EQ(check.steps, 3);
  EXPECT_DOUBLE_EQ(space->length(check.cost), 2 + std::numbers::sqrt2);
  EXPECT_EQ(walked(space, {{0, 2}, {3, 2}}).fault, "the step from [1, 2] to [2, 2] enters a blocked cell");
  EXPECT_EQ(space->spelled_out(Path{{0, 0}, {2, 0}, {0, 1}}), (Path{{0, 0}, {1, 0}, {2, 0}, {0, 1}}));
}

TEST(PathCheck, EachStepCostPaysForItsOwnCells) {
  constexpr double root = std::numbers::sqrt2;
  // A straight step onto the dear cell, then a diagonal one off it, past a plain cell and a wall.
  const Path path{{0, 0}, {1, 0}, {2, 1}};
  for (const auto& [rule, cost] :
       {std::pair{StepCost::mean, 2 + 2 * root}, std::pair{StepCost::enter, 3 + root},
        std::pair{StepCost::leave, 1 + 3 * root}, std::pair{StepCost::touched, 2 + 5 * root / 3}}) {
    const Space space = grid_of({".S.", ".@."}, {.moves = Moves::eight_cut_one, .step_cost = rule});
    EXPECT_NEAR(space->length(walked(space, path).cost), cost, 1e-9) << name_of(rule);
  }
}

TEST(PathCheck, EachHexLayoutHasItsOwnSixNeighbours) {
  // Of the cell [1, 1], whose row and column are odd. All four beside it are neighbours in every layout.
  const std::map<Moves, Path> slanting{{Moves::hex_odd_r, {{2, 0}, {2, 2}}},
                                       {Moves::hex_even_r, {{0, 0}, {0, 2}}},
                                       {Moves::hex_odd_q, {{0, 2}, {2, 2}}},
                                       {Moves::hex_even_q, {{0, 0}, {2, 0}}}};
  for (const auto& [moves, neighbours] : slanting) {
    const Space space = grid_of({"...", "...", "..."}, {moves});
    for (const Position to : Path{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
      const bool is_neighbour = to.x == 1 || to.y == 1 || std::ranges::count(neighbours, to) > 0;
      const core::PathCheck check = walked(space, {{1, 1}, to});
      EXPECT_EQ(check.fault.empty(), is_neighbour) << name_of(moves) << ' ' << to.x << ',' << to.y;
      EXPECT_EQ(space->length(check.cost), is_neighbour ? 1 : 0);
    }
  }
}

TEST(PathCheck, WildPointsAreFaults) {
  const Space grid = grid_of({"...", "..."});
  const Space graph = spaces::space_of(Graph(2, std::vector<Graph::Edge>{{0, 1, 1}}, false));
  for (const Position wild : Path{{1e300, 1e300}, {-3e9, 0}, {0, -1}, {3, 0}, {2, 1}, {0.5, 0}}) {
    for (const Space& space : {grid, graph, grid_of({"...", "..."}, {Moves::hex_odd_r})}) {
      const Path path{{0, 0}, wild, {1, 0}};
      EXPECT_NE(walked(space, path).fault, "");
      EXPECT_EQ(walked(space, path).faulty_step, (std::array<std::size_t, 2>{0, 1}));
      EXPECT_EQ(space->spelled_out(path), path);
    }
  }
}

TEST(PathCheck, AnEndlessWalkIsCutShort) {
  const Space space = grid_of({std::string(1000, '.')});
  Path path;
  for (int i = 0; i < 100'000; ++i) path.push_back(position_of({i % 2 * 999, 0}));
  EXPECT_EQ(walked(space, path).fault, "the path has more than 1016000 steps");
  EXPECT_LT(space->spelled_out(path).size(), 1'200'000);
}

TEST(PathCheck, AGraphPathTakesTheCheapestArcInItsDirection) {
  const Space space = spaces::space_of(Graph(2, std::vector<Graph::Edge>{{0, 1, 5}, {0, 1, 2}}, true));
  EXPECT_EQ(space->length(walked(space, {{0, 0}, {1, 0}}).cost), 2);
  EXPECT_EQ(walked(space, {{1, 0}, {0, 0}}).fault, "step 1 of the path follows no edge: it goes from 2 to 1");
}

TEST(Verdict, ALongerPathFailsOnlyOutsideItsPromise) {
  const Space space = grid_of({"...", "..."}, {Moves::four});
  const Path detour{{0, 0}, {0, 1}, {2, 1}, {2, 0}};
  const Query query{{0, 0}, {2, 0}};
  EXPECT_EQ(judged(space, query, detour).reason,
            "the path costs 4 and the optimum is 2, but it promised optimal");
  EXPECT_FALSE(judged(space, query, detour, Guarantee::within(1.99)).ok);
  EXPECT_TRUE(judged(space, query, detour, Guarantee::within(2)).ok);
  EXPECT_EQ(judged(space, query, detour, Guarantee::valid()).status, core::Status::suboptimal);
  EXPECT_EQ(judged(space, query, {{0, 0}, {2, 0}}).status, core::Status::optimal);
  EXPECT_EQ(judged(space, query, {{0, 0}, {1, 0}}).status, core::Status::invalid_path);
  EXPECT_EQ(judged(space, query, {{1, 0}, {2, 0}}).status, core::Status::invalid_path);
}

TEST(Verdict, NoPathIsRightOnlyWhereThereIsNone) {
  const Space space = grid_of({"..@."});
  EXPECT_EQ(judged(space, {{0, 0}, {3, 0}}, {}).status, core::Status::unreachable);
  EXPECT_EQ(judged(space, {{0, 0}, {1, 0}}, {}).status, core::Status::missed_path);
}

TEST(Verdict, BeatingTheOptimumNeverPasses) {
  const Space space = grid_of({".."});

  for (const std::optional<Cost> optimum : {std::optional<Cost>(), std::optional(max_path_cost)}) {
    EXPECT_FALSE(
        core::verdict_on(*space, {{0, 0}, {1, 0}}, Path{{0, 0}, {1, 0}}, Guarantee::valid(), optimum).ok);
  }
}

TEST(Oracle, SolvesTheWorkedExampleUnderTwoRules) {
  const std::vector<std::string> rows{"...@....", "...@....", ".@.@....", ".@.@.@..",
                                      ".@...@..", ".@...@..", "@@@@@@..", "........"};
  const Query query{{0, 5}, {1, 7}};
  for (const auto& [moves, length] : {std::pair{Moves::eight_cut_any, 208}, std::pair{Moves::eight, 250}}) {
    const Space space = grid_of(rows, {moves, 10, 14});
    const auto oracle = space->plain_oracle();
    EXPECT_EQ(space->length(oracle->optimum(query).value_or(0)), length);
    EXPECT_EQ(judged(space, query, oracle->optimal_path(query)).status, core::Status::optimal);
  }
}

TEST(Oracle, DistancesToAGoalFollowTheArcs) {
  const Space space = spaces::space_of(Graph(3, std::vector<Graph::Edge>{{0, 1, 2}, {1, 2, 3}}, true));
  const std::vector<Cost> distances = space->step_graph()->distances_to(1);
  EXPECT_EQ(space->length(distances[0]), 2);
  EXPECT_EQ(distances[1], 0);
  EXPECT_EQ(distances[2], infinite_cost);

  const Space grid = grid_of({".S"}, {.step_cost = StepCost::enter});
  EXPECT_EQ(grid->length(grid->step_graph()->distances_to(1)[0]), 3);
  EXPECT_EQ(grid->length(grid->step_graph()->distances_to(0)[1]), 1);
}

}  // namespace
}  // namespace starbench
