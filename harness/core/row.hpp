#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/core/answer.hpp"
#include "harness/core/cause.hpp"
#include "harness/core/experiment.hpp"
#include "harness/core/judging/verdict.hpp"

namespace starbench::core {

/// One line of queries.jsonl. An absent value is `null` there, or is left out.
struct Row {
  /// Indexes into the experiment's, or the stored run's, variants and instances.
  std::uint32_t variant = 0;
  std::uint32_t instance = 0;
  std::uint32_t query = 0;
  Query ends;
  /// Where the map changes, its hash as it was at this query.
  std::string map_state;
  Status status = Status::optimal;
  /// False if the variant broke its promise. A row that was never asked has `null` here when stored.
  bool ok = true;
  std::string reason;
  /// The likely causes of a failure, where the evidence shows any, and their texts as one sentence.
  std::string cause;
  std::vector<Cause> causes;
  std::optional<double> cost;
  std::optional<double> optimal_cost;
  /// All its metrics but the time, from the first repetition. Read them with `measured`.
  Measurements measurements;
  /// The median over the repetitions.
  std::optional<std::int64_t> time_ns;
  /// The time of each repetition, where there are several.
  std::vector<std::int64_t> times_ns;
  /// Those times are an outside planner's round trips, since it gave none of its own that can be right.
  bool round_trip = false;
  /// Of an outside planner: the median, and each repetition's. The latter are not stored.
  std::optional<std::int64_t> round_trip_ns;
  std::vector<std::int64_t> round_trips_ns;
  /// Each repetition's `update_ns`. They are not stored.
  std::vector<std::int64_t> updates_ns;
  /// What it gave as its time, where that cannot be right.
  std::optional<std::int64_t> claimed_time_ns;
  std::optional<std::int32_t> bucket;
  std::optional<double> published_cost;
  /// Boost disagrees with `published_cost`, beyond the file's rounding.
  bool published_wrong = false;
  /// The query's line in its file. Stored only where the file is at fault.
  std::uint32_t line = 0;
  /// Present with `--paths` and on failing rows; empty if the variant gave none.
  std::optional<Path> path;

  /// The value of a declared metric.
  std::optional<double> measured(MetricId id) const {
    return id == time_metric ? std::optional<double>(time_ns) : measurements[id];
  }
  /// The value of any metric.
  std::optional<double> measured(std::string_view name) const;
  /// What is stored as `metrics`: those of its path, then the planner's own.
  Measurements::Named named_metrics() const;
};

/// The row for a judged answer, less its `variant` and `instance`. A failing row always has its path.
Row make_row(const Space& space, const PlannedQuery& query, const Answer& answer, const Verdict& verdict,
             std::optional<Cost> optimum, bool keep_path);

/// The same for a query that was not searched. If it could have been, the row is `not-run`.
Row make_unsearched_row(const Space& space, const PlannedQuery& query, std::optional<Cost> optimum);

/// Drops all that a planner's answer put in the row.
void make_unasked(Row& row, Status status);

/// Adds the times of one of several repetitions.
void add_repetition(Row& row, const Answer& answer);

/// Takes the medians, and puts the round trips in place of an outside planner's own times unless it gave
/// them all and they can be right.
void settle_time(Row& row, bool claims_are_believable);

}  // namespace starbench::core
