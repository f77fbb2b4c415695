#include <numbers>

#include "harness/core/judging/verdict.hpp"
#include "harness/spaces/catalogue.hpp"
#include "tests/any_angle/trial.hpp"

namespace starbench::testing {
namespace {

using Rows = std::vector<std::string>;

constexpr Moves corners = Moves::any_angle_corners;
const Rows block{"...", ".@.", "..."};
const Rows pinch{"....", "..@.", ".@..", "...."};

Query ends_of(const core::Path& path) {
  return {core::nearest_point(path.front()), core::nearest_point(path.back())};
}

std::string fault_of(const Rows& rows, const core::Path& path, Moves moves = corners) {
  return spaces::space_of(grid_from(rows, {moves}))->check(ends_of(path), path).fault;
}

TEST(AnyAngleChecker, AWallMayBeTouchedButNotEntered) {
  EXPECT_EQ(fault_of(block, {{0, 1}, {2, 1}}), "");
  EXPECT_EQ(fault_of(block, {{0, 2}, {2, 0}}), "");
  EXPECT_EQ(fault_of(block, {{0, 0}, {1, 1.5}, {0, 2}}), "");
  EXPECT_EQ(fault_of(block, {{0, 0}, {2, 2}}),
            "the segment from [0, 0] to [2, 2] enters the blocked cell [1, 1]");
  EXPECT_EQ(fault_of(block, {{0, 1}, {2, 1}}, Moves::any_angle),
            "the segment from [0, 1] to [2, 1] enters the blocked cell [1, 1]");
  EXPECT_EQ(fault_of(block, {{0, 1}, {0.5, 0.5}, {1.5, 0.5}, {2, 1}}, Moves::any_angle), "");
}

TEST(AnyAngleChecker, NothingRunsBetweenWallsOrAlongTheBorderBehindOne) {
  EXPECT_EQ(fault_of({".@.", ".@.", "..."}, {{0, 1}, {2, 1}}),
            "the segment from [0, 1] to [2, 1] runs between the blocked cells [1, 0] and [1, 1]");
  EXPECT_EQ(fault_of({".@.", "..."}, {{0, 0}, {2, 0}}),
            "the segment from [0, 0] to [2, 0] runs between the blocked cell [1, 0] and the map's border");
  EXPECT_EQ(fault_of(block, {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 1}}), "");
}

TEST(AnyAngleChecker, APinchMayBeTouchedButNotCrossed) {
  const std::string squeezes = "squeezes between the blocked cells [2, 1] and [1, 2], which meet at a corner";
  EXPECT_EQ(fault_of(pinch, {{1, 1}, {2, 2}, {0, 1}}), "");
  EXPECT_EQ(fault_of(pinch, {{1, 1}, {3, 3}}), "the segment from [1, 1] to [3, 3] " + squeezes);
  EXPECT_EQ(fault_of(pinch, {{0, 2}, {3, 2}}), "the segment from [0, 2] to [3, 2] " + squeezes);
  EXPECT_EQ(fault_of(pinch, {{1, 1}, {2, 2}, {2, 2}, {3, 3}}),
            "the segment from [2, 2] to [3, 3] " + squeezes);
  EXPECT_NE(fault_of(pinch, {{1, 1}, {2 - 5e-7, 2}, {2, 2 + 5e-7}, {2 + 9e-7, 2 + 9e-7}, {3, 3}}), "");
}

TEST(AnyAngleChecker, AnEndOnAPinchUsesItsOwnCellsSide) {
  EXPECT_EQ(fault_of(pinch, {{2, 2}, {3, 3}}), "");
  EXPECT_EQ(fault_of(pinch, {{3, 2}, {2, 2}}), "");
  EXPECT_EQ(fault_of(pinch, {{2, 2}}), "");
  EXPECT_NE(fault_of(pinch, {{2, 2}, {1, 1}}), "");
  EXPECT_NE(fault_of(pinch, {{2, 2}, {2, 1}, {2, 0}}), "");
  EXPECT_EQ(fault_of(pinch, {{1, 1}, {2, 2}}),
            "to reach the goal's own cell, the path squeezes between the blocked cells [2, 1] and [1, 2], "
            "which meet "
            "at a corner");
}

TEST(AnyAngleChecker, GeometryIsJudgedToAMillionthOfACell) {
  for (const auto& [error, is_legal] : {std::pair(9e-7, true), std::pair(1.1e-6, false)}) {
    EXPECT_EQ(fault_of(block, {{0, 1}, {1.5, 1 + error}, {2, 1}}).empty(), is_legal);
    EXPECT_EQ(fault_of(block, {{0, 0}, {1, -error}, {2, 0}}).empty(), is_legal);
    EXPECT_EQ(fault_of(block, {{error, 0}, {2, 0}}).empty(), is_legal);
    EXPECT_EQ(fault_of(block, {{0, 0}, {2, error}}).empty(), is_legal);
  }
}

TEST(AnyAngleChecker, AnyNumbersMayBeSent) {
  for (const double wild : {1e300, -1e18, std::nan(""), std::numeric_limits<double>::infinity()}) {
    EXPECT_TRUE(fault_of(block, {{0, 0}, {wild, 0}, {2, 0}}).starts_with("the path leaves the map at ["));
  }
  EXPECT_EQ(fault_of(block, {{0, 0}, {5e-324, 0}, {1e-300, 1e-310}, {2, 0}}), "");
  core::Path to_and_fro;
  for (int i = 0; i < 1100; ++i) to_and_fro.push_back({i % 2 * 999.0, 0});
  EXPECT_EQ(fault_of({std::string(1000, '.')}, to_and_fro), "the path is more than 1016000 cells long");
}

TEST(AnyAngleChecker, LengthIsJudgedToOnePartInAMillion) {
  const auto space = spaces::space_of(grid_from(block, {Moves::any_angle}));
  const auto status_of = [&](const core::Path& path) {
    const Query query = ends_of(path);
    return verdict_on(*space, query, path, Guarantee::optimal(), space->plain_oracle()->optimum(query))
        .status;
  };
  EXPECT_EQ(status_of({{0, 0}, {1, -0.001}, {2, 0}}), core::Status::optimal);
  EXPECT_EQ(status_of({{0, 0}, {1, -0.002}, {2, 0}}), core::Status::suboptimal);
  const double in = 9.9e-7;
  EXPECT_EQ(status_of({{in, 1 - in}, {0.5 + in, 0.5 + in}, {1.5 - in, 0.5 + in}, {2 - in, 1 - in}}),
            core::Status::optimal);
}

TEST(AnyAngleChecker, TerrainCostsItsIntegral) {
  const auto space = spaces::space_of(grid_from({"1221", "1221", "1111"}, {corners}, {1, 3}));
  const auto verdict = [&](const core::Path& path) {
    const Query query = ends_of(path);
    return verdict_on(*space, query, path, Guarantee::valid(), space->plain_oracle()->optimum(query));
  };
  EXPECT_NEAR(space->length(*verdict({{0, 1}, {3, 1}}).cost), 7, 1e-6);
  EXPECT_NEAR(space->length(*verdict({{0, 2}, {3, 2}}).cost), 3, 1e-6);
  EXPECT_NEAR(space->length(*verdict({{0, 0}, {2, 2}}).cost), 4 * std::numbers::sqrt2, 1e-6);
  EXPECT_EQ(verdict({{0, 0}, {2, 2}}).status, core::Status::legal);
  EXPECT_NEAR(space->length(*space->plain_oracle()->optimum({{0, 0}, {3, 0}})), 3 + 2 * std::numbers::sqrt2,
              1e-6);
}

TEST(AnyAngleChecker, OneMultiplierScalesTheOptimum) {
  const auto space = spaces::space_of(grid_from({"....", "...."}, {corners}, {2.5}));
  EXPECT_NEAR(space->length(*space->plain_oracle()->optimum({{0, 0}, {3, 1}})), 2.5 * std::sqrt(10), 1e-8);
}

TEST(AnyAngleChecker, PricesOfStepsAreRefused) {
  EXPECT_THROW(spaces::space_of(grid_from(block, {corners, 10, 14})), Refusal);
  EXPECT_THROW(spaces::space_of(grid_from(block, {.moves = corners, .step_cost = StepCost::enter})), Refusal);
}

TEST(AnyAngleChecker, AgreesWithBruteForceOnRandomSegments) {
  Random random(5);
  int legal = 0;
  constexpr int trials = 6000;
  for (int i = 0; i < trials; ++i) {
    const Grid grid =
        random_grid(random, 2 + random.below(7), 2 + random.below(7), 0.25, {any_angle_moves[i % 2]},
                    i % 3 == 0 ? std::vector{1.0, 2.5, 7.0} : std::vector{1.0});
    const auto space = spaces::space_of(grid);
    const Query query = random_query(random, space->domain());
    const core::Path path{position_of(query.start), position_of(query.goal)};
    const core::PathCheck check = space->check(query, path);
    const double cost = BruteForce(grid).cost(path);
    ASSERT_EQ(check.fault.empty(), cost != BruteForce::none) << describe(grid, query) << check.fault;
    if (!check.fault.empty()) continue;
    ASSERT_NEAR(space->length(check.cost), cost, 1e-6) << describe(grid, query);
    ++legal;
  }
  EXPECT_GT(legal, trials / 4);
  EXPECT_LT(legal, trials * 9 / 10);
}

TEST(AnyAngleChecker, AgreesWithBruteForceOnPathsThroughRealPoints) {
  Random random(6);
  int legal = 0;
  for (int i = 0; i < 4000; ++i) {
    const Grid grid = random_grid(random, 5, 4, 0.15, {Moves::any_angle}, {1, 2.5, 7});
    const auto space = spaces::space_of(grid);
    const Query query = random_query(random, space->domain());
    const auto anywhere = [&random] {
      return Position{random.below(5'000'011) / 1'000'003.0 - 0.5,
                      random.below(4'000'011) / 1'000'003.0 - 0.5};
    };
    const core::Path path{position_of(query.start), anywhere(), anywhere(), position_of(query.goal)};
    const core::PathCheck check = space->check(query, path);
    const double cost = BruteForce(grid).cost(path);
    ASSERT_EQ(check.fault.empty(), cost != BruteForce::none) << describe(grid, query) << check.fault;
    if (!check.fault.empty()) continue;
    ASSERT_NEAR(space->length(check.cost), cost, 1e-6 * cost) << describe(grid, query);
    ++legal;
  }
  EXPECT_GT(legal, 800);
}

}  // namespace
}  // namespace starbench::testing
