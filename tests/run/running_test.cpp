#include <gtest/gtest.h>

#include <cstdlib>
#include <utility>

#include "algorithms/support/random.hpp"
#include "harness/results/row_parser.hpp"
#include "harness/results/summary.hpp"
#include "harness/run/provenance.hpp"
#include "harness/run/runner.hpp"
#include "harness/run/schedule.hpp"
#include "harness/suite/planning.hpp"
#include "harness/support/files.hpp"
#include "harness/verify/optima_cache.hpp"

namespace starbench {
namespace {

/// A map of a million cells for each count, with that many queries. It cannot be loaded.
Plan sketch(const std::vector<int>& query_counts) {
  Plan plan{.variants = {{"first"}, {"second"}}};
  for (const int count : query_counts) {
    const std::string name = std::to_string(plan.instances.size());
    Instance& instance = plan.instances.emplace_back(Instance{
        .map_name = name, .map_hash = name, .content_hash = name, .rules = Rules(), .node_count = 1'000'000});
    instance.variants.emplace_back(2);
    for (int i = 0; i < count; ++i)
      instance.queries.push_back({{{0, 0}, {i, 0}}, static_cast<std::uint32_t>(i)});
  }
  return plan;
}

TEST(Shards, CoverEachQueryOnceAndCostAboutTheSame) {
  const Plan plan = sketch({1000, 0, 30, 700, 900, 5});
  for (const std::uint32_t count : {1, 2, 7, 16}) {
    std::vector<std::uint32_t> next(plan.instances.size());
    std::vector<double> costs(count);
    for (std::uint32_t index = 1; index <= count; ++index) {
      for (const Slice slice : workload_of(plan, {index, count})) {
        EXPECT_EQ(std::exchange(next[slice.instance], slice.last), slice.first);
        costs[index - 1] += static_cast<double>(estimated_cost(plan, slice));
      }
    }
    EXPECT_EQ(next, (std::vector<std::uint32_t>{1000, 0, 30, 700, 900, 5}));
    EXPECT_LT(std::ranges::max(costs) / std::ranges::min(costs), 1.2);
  }
}

TEST(Shards, DoNotSplitAMapForASmallGain) {
  EXPECT_EQ(workload_of(sketch({1000, 990}), {1, 2}), (Workload{{0, 0, 1000}}));
}

TEST(Schedule, PassesBlocksOnInOrderHoweverTheyFinish) {
  const Plan plan = sketch({900, 40, 500});
  const Workload workload = workload_of(plan, {});
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    Workload passed;
    Schedule schedule(plan, workload, 3, UseCache::no, [&passed](const FinishedBlock& block) {
      if (passed.empty() || passed.back().instance != block.slice.instance)
        passed.push_back({block.slice.instance});
      EXPECT_EQ(std::exchange(passed.back().last, block.slice.last), block.slice.first);
    });
    std::vector<Block> running;
    for (std::uint32_t waiting = 1440; waiting > 0 || !running.empty();) {
      if (waiting > 0 && (running.empty() || (running.size() < 3 && random.chance(0.7)))) {
        running.push_back(schedule.take().value_or(Block()));
        waiting -= running.back().slice.size();
        continue;
      }
      std::swap(running[random.below(running.size())], running.back());
      Slice done = running.back().slice;
      if (random.chance(0.3)) done.last -= random.below(done.size());
      waiting += running.back().slice.last - done.last;
      schedule.finish(running.back(), {.slice = done, .seconds = 0.001});
      running.pop_back();
    }
    EXPECT_FALSE(schedule.take());
    EXPECT_EQ(passed, workload);
  }
}

TEST(Schedule, ASecondThreadBeginsTheNextMapButNoMore) {
  const Plan plan = sketch({900, 900, 900});
  Schedule schedule(plan, workload_of(plan, {}), 2, UseCache::no, nullptr);
  for (const std::uint32_t instance : {0, 1, 0})
    EXPECT_EQ(schedule.take().value_or(Block()).slice.instance, instance);
}

TEST(Rows, ComeBackAsTheyWereWritten) {
  Plan plan = sketch({1});
  plan.variants[0].name = "a \"name\"\n";
  // clang-format off
  const Row row{0, 0, 7, {{1, 2}, {3, 4}}, Status::suboptimal, false, "why", "how", 0.1 + 0.2, 1e300, 1, 2, 3, 4,
                5, 6, 8, {9, 10}, true, 11, 1.5, true, 12, std::vector<Point>{{-1, 2}, {3, 4}}};
  // clang-format on
  const RunRecord record = record_of(plan, {}, false, 1);
  RowParser parser(record);
  for (const Row& written : {row, Row()}) {
    Row read;
    ASSERT_TRUE(parser.parse(row_json(written, plan), 0, 0, read));
    EXPECT_EQ(row_json(read, plan), row_json(written, plan));
    EXPECT_EQ(read.cost, written.cost);
    EXPECT_FALSE(parser.parse(row_json(written, plan), 0, 1, read));
    EXPECT_FALSE(parser.parse("{}", 0, 0, read));
  }
}

TEST(TimeDistribution, StaysWithinItsStatedError) {
  TimeDistribution times;
  for (std::int64_t i = 100'000; i >= 0; --i) times.add(i * 13);
  for (const double share : {0.01, 0.5, 0.99, 1.0}) {
    EXPECT_NEAR(times.quantile(share).value_or(0), share * 1'300'000, share * 1'300'000 * 0.002);
  }
}

TEST(Summary, PreprocessingPaysOffOnceSearchesHaveSavedAsMuch) {
  const RunRecord record = record_of(sketch({1}), {}, false, 1);
  Preparations preparations;
  preparations.add("0", {{.time_ns = 1000}, {.time_ns = 10'000}});
  for (const auto& [time, queries] :
       {std::pair(10, std::optional(100)), std::pair(100, std::optional<int>())}) {
    Summariser summariser(record);
    summariser.add_query(std::vector<Row>{{.time_ns = 100}, {.variant = 1, .time_ns = time}});
    const Summary summary = summariser.summary(preparations);
    EXPECT_FALSE(summary.variants[0].pay_off);
    EXPECT_EQ(summary.variants[1].pay_off.value_or(Summary::PayOff{0, 0}).queries, queries);
    EXPECT_NEAR(summary.variants[1].speed_up.value_or(0), 100.0 / time, 1e-9);
  }
}

TEST(Runner, BlamesNoVariantForAWrongCachedOptimum) {
  const ScratchFolder scratch;
  setenv("XDG_CACHE_HOME", scratch.path().c_str(), 1);
  write_file(scratch.path() / "suite.yaml",
             "instances: [{grid: ['...'], queries: [{start: [0, 0], goal: [2, 0]}]}]\n"
             "variants: [{algorithm: [greedy, astar]}]\n");
  const Registry registry = Registry::standard();
  const Plan plan = plan_suite(scratch.path() / "suite.yaml", registry);
  for (const Cost wrong : {Cost{1}, max_path_cost, infinite_cost}) {
    OptimaCache(scratch.path() / "starbench", plan.instances[0].load()->layers[0])
        .append(std::vector<OptimaCache::Entry>{{0, 2, wrong}});
    EXPECT_EQ(run_plan(plan, registry, {scratch.path() / "out", IfPresent::overwrite}), ExitStatus::ok);
    StoredRun(scratch.path() / "out").for_each_query([](std::span<const Row> rows, std::string_view) {
      EXPECT_EQ(rows[0].status, Status::optimal);
      EXPECT_EQ(rows[0].optimal_cost, 2);
    });
  }
}

}  // namespace
}  // namespace starbench
