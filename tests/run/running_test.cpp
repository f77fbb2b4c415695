#include <gtest/gtest.h>

#include <chrono>
#include <set>
#include <thread>

#include "algorithms/support/cancellation.hpp"
#include "harness/core/judging/claimed_times.hpp"
#include "harness/core/run/run.hpp"
#include "harness/input/suite/planning.hpp"
#include "harness/support/files.hpp"

namespace starbench {
namespace {

using core::Status;

/// A* with something done before each search.
class Meddled final : public Searcher {
 public:
  using Meddling = std::function<void(Query)>;

  Meddled(std::unique_ptr<Searcher> astar, Meddling meddling)
      : astar_(std::move(astar)), meddling_(std::move(meddling)) {}

  void search(Query query, SearchResult& result, Observer* observer) override {
    meddling_(query);
    astar_->search(query, result, observer);
  }

 private:
  std::unique_ptr<Searcher> astar_;
  Meddling meddling_;
};

[[noreturn]] void hang() {
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) throw_if_cancelled();
}

/// Runs suites in which the algorithm `mine` is a user's own.
class CoreRun : public testing::Test {
 protected:
  CoreRun() {
    registry.add(
        Algorithm{{"mine"},
                  [](Settings&, const Problem&) { return Guarantee::optimal(); },
                  [this](const Settings&, MapAccess& map, const Registry& all) {
                    on_making();
                    const Variant astar = all.resolve({{"algorithm", std::string("astar")}}, map.domain());
                    return std::make_unique<Meddled>(all.make_searcher(astar, map), on_search);
                  }});
  }

  std::vector<core::Row> rows_of(const std::string& suite, const core::RunOptions& options = {},
                                 const std::stop_token& stop = {}) {
    write_file(folder.path() / "suite.yaml", suite);
    const core::Experiment experiment = input::plan_suite(folder.path() / "suite.yaml", registry);
    std::vector<core::Row> rows;
    const auto sink = [&rows](const core::FinishedBlock& block) {
      rows.insert(rows.end(), block.rows.begin(), block.rows.end());
    };
    core::run(experiment, core::workload_of(experiment, {}), options, sink, stop);
    return rows;
  }

  /// The first letter of each row's status.
  std::string statuses_of(const std::string& suite, const core::RunOptions& options = {}) {
    std::string letters;
    for (const core::Row& row : rows_of(suite, options)) letters += name_of(row.status).front();
    return letters;
  }

  /// An open map of that width, with a query from [0, 0] to each of `goals` along its one row.
  static std::string row_of(int width, const std::vector<int>& goals) {
    std::string text = "{grid: ['" + std::string(width, '.') + "'], queries: [";
    for (const int goal : goals) text += "{start: [0, 0], goal: [" + std::to_string(goal) + ", 0]},";
    return text + "]},";
  }

  ScratchFolder folder;
  Registry registry = Registry::standard();
  std::function<void()> on_making = [] {};
  Meddled::Meddling on_search = [](Query) {};
};

TEST_F(CoreRun, AnExceptionCostsOneQuery) {
  on_search = [](Query query) {
    if (query.goal.x == 5) throw std::out_of_range("column 5");
  };
  const std::vector<core::Row> rows =
      rows_of("instances: [" + row_of(9, {5, 8}) + "]\nvariants: {algorithm: mine}");
  EXPECT_EQ(rows.at(0).reason, "the search threw an exception: column 5");
  EXPECT_EQ(rows.at(1).status, Status::optimal);
}

TEST_F(CoreRun, ARefusalInPreprocessingIsNoCrash) {
  on_making = [] { throw Refusal("too small"); };
  EXPECT_THROW(rows_of("instances: [" + row_of(2, {1}) + "]\nvariants: {algorithm: mine}"), Refusal);
}

TEST_F(CoreRun, ASearchThatHangsTimesOutAndTheNextIsAsked) {
  on_search = [](Query query) {
    if (query.goal.x == 5) hang();
  };
  EXPECT_EQ(
      statuses_of("instances: [" + row_of(9, {2, 5, 8}) + "]\nvariants: {algorithm: mine, timeout: 0.3}"),
      "oto");
}

TEST_F(CoreRun, PreprocessingThatHangsIsWaitedForOnceAMap) {
  int tries = 0;
  on_making = [&tries] {
    if (++tries == 1) hang();
  };
  EXPECT_EQ(statuses_of("instances: [" + row_of(9, {2, 5, 8}) + row_of(4, {2, 3}) +
                        "]\nvariants: {algorithm: mine, prepare_timeout: 0.3}"),
            "tnnoo");
}

TEST_F(CoreRun, GivingUpLastsForOneMapWhateverTheThreads) {
  on_search = [](Query query) {
    if (query.goal.x >= 10) throw std::logic_error("too far");
  };
  const std::vector<int> hard(300, 15);
  const std::string suite = "instances: [" + row_of(20, hard) + row_of(21, {15, 2, 2}) + row_of(22, hard) +
                            row_of(23, {2, 15, 15, 2}) + "]\nvariants: {algorithm: mine}";
  const std::string expected =
      std::string(10, 'c') + std::string(290, 'n') + "cnn" + 'c' + std::string(299, 'n') + "occo";
  for (const int threads : {1, 2, 5})
    EXPECT_EQ(statuses_of(suite, {.threads = threads}), expected) << threads;
}

TEST_F(CoreRun, NoSearcherIsTimedOnAQueryThatItHasSeen) {
  // By searcher, the queries that it was asked.
  std::vector<std::vector<Query>> asked;
  on_making = [&asked] { asked.emplace_back(); };
  on_search = [&asked](Query query) { asked.back().push_back(query); };
  const std::vector<core::Row> rows = rows_of(
      "repetitions: 3\ninstances: {generate: {kind: rooms, width: 32}, random: {count: 20}}\nvariants: "
      "{algorithm: mine}");
  ASSERT_EQ(asked.size(), 3);
  for (const std::vector<Query>& queries : asked) {
    for (const core::Row& row : rows) {
      EXPECT_EQ(std::ranges::count(queries, row.ends), 1);
      EXPECT_NE(queries.front(), row.ends) << "it was not warmed up";
    }
  }
}

TEST_F(CoreRun, AnEpisodeHasNoOtherQueriesInIt) {
  std::vector<int> goals;
  on_search = [&goals](Query query) { goals.push_back(query.goal.x); };
  rows_of("instances: [{episode: true, " + row_of(9, {7, 3, 5}).substr(1) + "]\nvariants: {algorithm: mine}",
          {.threads = 3});
  EXPECT_EQ(goals, (std::vector{7, 3, 5}));
}

TEST_F(CoreRun, AStopCancelsTheSearchAndBlamesNobody) {
  std::stop_source stop;
  on_search = [&stop](Query) {
    stop.request_stop();
    hang();
  };
  EXPECT_TRUE(rows_of("instances: [" + row_of(9, {2, 5}) + "]\nvariants: {algorithm: mine}", {.threads = 2},
                      stop.get_token())
                  .empty());
  EXPECT_NO_THROW(throw_if_cancelled());
}

TEST_F(CoreRun, NoVariantIsBlamedForAWrongCachedOptimum) {
  /// Wrong about one goal, which the rechecked sample need not hold.
  struct Wrong final : core::OptimaCache {
    explicit Wrong(Cost its_optimum) : optimum(its_optimum) {}
    std::optional<Cost> find(NodeId, NodeId goal) const override {
      return goal == 2 ? std::optional(optimum) : std::nullopt;
    }
    void append(std::span<const Entry>) const override {}
    Cost optimum;
  };
  for (const Cost wrong : {Cost{1}, max_path_cost, infinite_cost}) {
    const auto open_cache = [wrong](const std::string&) { return std::make_unique<Wrong>(wrong); };
    const std::vector<core::Row> rows = rows_of(
        "instances: [" + row_of(9, {2, 3, 4, 5, 6, 7, 8}) + "]\nvariants: {algorithm: [greedy, astar]}",
        {.oracle = {.open_cache = open_cache}});
    for (const core::Row& row : rows) {
      EXPECT_EQ(row.status, Status::optimal);
      EXPECT_EQ(row.optimal_cost, row.ends.goal.x);
    }
  }
}

/// Of a hundred answers alike. All times are for each, in nanoseconds.
bool is_believed(std::int64_t claim, std::int64_t round_trip, std::int64_t running, std::int64_t waiting) {
  core::ClaimedTimes claims;
  for (int i = 0; i < 100; ++i) claims.add({.time_ns = claim, .round_trip_ns = round_trip});
  claims.end_series(core::ProcessorUse(), core::ProcessorUse{100 * running, 100 * waiting});
  return claims.are_believable();
}

TEST(ClaimedTimes, AnHonestPlannerIsBelievedHoweverBusyTheMachine) {
  EXPECT_TRUE(is_believed(1'000'000, 1'050'000, 1'040'000, 0));
  EXPECT_TRUE(is_believed(300, 15'000, 8'000, 0));
  EXPECT_TRUE(is_believed(300, 8'000'000, 20'000, 7'900'000));
  EXPECT_TRUE(is_believed(2'000, 600'000, 30'000, 0)) << "behind a slow pipe";
}

TEST(ClaimedTimes, TimesThatCannotBeRightAreNot) {
  EXPECT_FALSE(is_believed(3'600'000'000'000, 1'000'000, 1'000'000, 0)) << "an hour";
  EXPECT_FALSE(is_believed(1'000, 1'050'000, 1'040'000, 0)) << "microseconds";
  EXPECT_FALSE(is_believed(1'000, 9'000'000, 1'040'000, 9'000'000)) << "on a busy machine";
  EXPECT_FALSE(is_believed(30, 45'000, 38'000, 0)) << "from a fast planner";
  EXPECT_FALSE(is_believed(5'000, 5'000'000, 30'000, 0)) << "from one that waits for a server";
  EXPECT_FALSE(is_believed(0, 15'000, 0, 0)) << "from a coarse clock";
}

}  // namespace
}  // namespace starbench
