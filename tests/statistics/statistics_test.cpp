#include <gtest/gtest.h>

#include <random>

#include "harness/store/statistics/summary.hpp"

namespace starbench::store {
namespace {

/// `sizes` gives a map's number of queries. Maps differ from each other by `spread`, in the logarithm.
template <class Sizes>
double coverage(std::uint32_t maps, double spread, Sizes sizes) {
  constexpr int trials = 1000;
  constexpr double truth = 3;
  std::mt19937_64 random(maps);
  std::normal_distribution<double> normal;
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    PairedRatio ratio;
    for (std::uint32_t map = 0; map < maps; ++map) {
      const double own = truth * std::exp(spread * normal(random));
      for (int left = sizes(map, normal(random)); left > 0; --left)
        ratio.add(map, own * std::exp(0.3 * normal(random)), 1);
    }
    const Interval interval = ratio.interval().value();
    covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
  }
  return static_cast<double>(covered) / trials;
}

// A share of 1,000 trials has a standard error of 0.007.
TEST(Intervals, HoldTheTrueRatio95TimesIn100) {
  for (const std::uint32_t maps : {2, 3, 6, 15, 50}) {
    for (const double spread : {0.0, 0.1, 0.6}) {
      SCOPED_TRACE(testing::Message() << maps << " maps, spread " << spread);
      EXPECT_NEAR(coverage(maps, spread, [](std::uint32_t, double) { return 5; }), 0.95, 0.025);
      EXPECT_GT(coverage(maps, spread,
                         [](std::uint32_t, double z) { return 1 + static_cast<int>(std::exp(1 + 1.3 * z)); }),
                0.925);
      EXPECT_GT(coverage(maps, spread, [](std::uint32_t map, double) { return map == 0 ? 200 : 2; }), 0.925);
    }
  }
}

TEST(Intervals, OnOneMapHoldThatMapsRatio95TimesIn100) {
  for (const int queries : {2, 5, 100}) {
    EXPECT_NEAR(coverage(1, 0, [queries](std::uint32_t, double) { return queries; }), 0.95, 0.025);
  }
}

TEST(TimeDistribution, StaysWithinItsStatedErrorWhenJoined) {
  std::array<TimeDistribution, 3> parts;
  for (int i = 100'000; i >= 0; --i) parts[i < 1000 ? 0 : 1 + i % 2].add(i * 13);
  TimeDistribution times;
  for (const TimeDistribution& part : parts) times += part;
  for (const double share : {0.005, 0.5, 0.99, 1.0}) {
    EXPECT_NEAR(times.quantile(share).value_or(0), share * 1'300'000, share * 1'300'000 * 0.002);
  }
}

RunRecord record_with(std::size_t variants) {
  RunRecord record{.variants = std::vector<RunRecord::VariantRecord>(variants)};
  record.instances.push_back({.map_hash = "0", .variants = std::vector<core::ResolvedVariant>(variants)});
  return record;
}

/// Variants that are all alike, on queries that take ever longer. `passes` takes a variant and a query.
template <class Passes>
Summary summary_of(const RunRecord& record, int queries, Passes passes) {
  Summariser summariser(record);
  for (int query = 1; query <= queries; ++query) {
    std::vector<core::Row> rows;
    for (std::uint32_t variant = 0; variant < record.variants.size(); ++variant) {
      rows.push_back(passes(variant, query)
                         ? core::Row{.variant = variant, .time_ns = query}
                         : core::Row{.variant = variant, .status = core::Status::timeout, .ok = false});
    }
    summariser.add_query(rows);
  }
  return summariser.summary({});
}

TEST(Means, AreOnTheSameQueriesAndSurviveADeadVariant) {
  const RunRecord record = record_with(4);
  const std::array last_passed{0, 100, 79, 1};
  const Summary summary = summary_of(
      record, 100, [&](std::uint32_t variant, int query) { return query <= last_passed[variant]; });
  const std::array<std::optional<double>, 4> means{std::nullopt, 40, 40, std::nullopt};
  for (std::size_t i = 0; i < means.size(); ++i)
    EXPECT_EQ(summary.variants[i].overall.mean(core::time_metric), means[i]);
  EXPECT_EQ(summary.whole.baseline_slot(), 1);
  EXPECT_EQ(summary.variants[2].overall.speed_up(), 1);
}

TEST(Means, StayEqualForEqualVariantsThatFailInMoreWaysThanAreKept) {
  const RunRecord record = record_with(30);
  std::mt19937 random(1);
  const Summary summary = summary_of(record, 3000, [&](std::uint32_t, int) { return random() % 100 >= 3; });
  std::set<double> means;
  for (const Summary::VariantSummary& variant : summary.variants) {
    if (const auto mean = variant.overall.mean(core::time_metric)) means.insert(*mean);
  }
  EXPECT_EQ(means.size(), 1);
  EXPECT_GT(summary.whole.scopes().front().shared_queries, 1400);
}

TEST(Summary, PreprocessingPaysOffOnceSearchesHaveSavedAsMuch) {
  const RunRecord record = record_with(2);
  Preparations preparations;
  preparations.add("0", {{.time_ns = 1000}, {.time_ns = 10'000}});
  for (const auto& [time, queries] :
       {std::pair(10, std::optional(100)), std::pair(100, std::optional<int>())}) {
    Summariser summariser(record);
    summariser.add_query(std::vector<core::Row>{{.time_ns = 100}, {.variant = 1, .time_ns = time}});
    const Summary summary = summariser.summary(preparations);
    EXPECT_FALSE(summary.variants[0].pay_off);
    EXPECT_EQ(summary.variants[1].pay_off.value_or(Summary::PayOff{0, 0}).queries, queries);
    EXPECT_NEAR(summary.variants[1].overall.speed_up().value_or(0), 100.0 / time, 1e-9);
  }
}

}  // namespace
}  // namespace starbench::store
