#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "harness/store/preparations.hpp"
#include "harness/store/statistics/all_pairs.hpp"
#include "harness/store/statistics/cohorts.hpp"
#include "harness/store/statistics/metric_list.hpp"
#include "harness/store/statistics/paired_ratio.hpp"
#include "harness/store/statistics/selection.hpp"

namespace starbench::store {

/// One variant on some queries: a line of a table.
struct Aggregate {
  std::uint32_t variant = 0;
  Tally tally;
  /// Of its `not-run` rows, those on instances that none of the merged runs asked it.
  std::uint64_t never_asked = 0;
  /// The weakest that it gave.
  Guarantee guarantee;
  /// Each one that it used.
  std::vector<std::string> open_lists;
  /// By metric, over the baseline's, on the queries that both passed.
  std::vector<PairedRatio> ratios;

  /// Whether it is among the variants that share their queries. If not, `shared` is empty.
  bool is_comparable = false;
  /// On the queries that all those variants passed.
  Totals shared;
  /// A value for each distinct map.
  Measure preprocessing_ns;
  Measure preprocessing_bytes;
  Measure working_bytes;

  std::optional<double> mean(core::MetricId id) const { return shared[id].mean(); }
  const PairedRatio& ratio(core::MetricId id) const;
  std::optional<double> speed_up() const;
  std::optional<Interval> speed_up_interval() const;
};

/// The whole run, one group, one map or one bucket.
struct Scope {
  std::string group;
  std::string map;
  std::optional<std::int32_t> bucket;
  /// In the selection's order.
  std::vector<Aggregate> aggregates;
  /// Those that it has queries of.
  std::set<std::uint32_t> instances;
  std::set<std::string> map_hashes;
  /// With more than one, distances have no mean.
  std::set<std::string> distance_units;
  Cohorts cohorts;
  /// Those that every comparable variant passed.
  std::uint64_t shared_queries = 0;

  std::uint64_t valid_queries() const { return aggregates.front().tally.valid_queries(); }
};

/// Sums up the selected variants as the rows stream by. The summary, the tables and the figures all take
/// their numbers from one. Its size follows the scopes, variants and maps, not the rows.
class Breakdown {
 public:
  enum class By : std::uint8_t { variant, group, map, bucket };
  /// Which metrics get ratios. Each takes a logarithm a row, which a run should not wait for.
  enum class Ratios : std::uint8_t { none, speed_up, all };

  /// The record must outlive it.
  Breakdown(const RunRecord& record, Selection selection, By by, Ratios ratios = Ratios::all);

  /// A row for each of the run's variants.
  void add_query(std::span<const core::Row> rows);
  /// Works out the means and the preprocessing. It comes after the last query.
  void finish(const Preparations& preparations);

  /// Makes another variant the baseline, with the ratios that `pairs` has of the same rows.
  void compare_with(std::uint32_t baseline, const AllPairs& pairs);
  /// One finished scope, as if nothing else had been selected.
  Breakdown part(std::size_t scope) const;

  const RunRecord& record() const { return *record_; }
  const Selection& selection() const { return selection_; }
  By by() const { return by_; }
  const MetricList& metrics() const { return metrics_; }
  /// Those of `metrics` that are no field of a row, and that some selected row has.
  const std::set<core::MetricId>& named_metrics() const { return named_metrics_; }
  /// Those of them in which variants can differ. All meet the same changes.
  std::vector<core::MetricId> variants_metrics() const;
  /// The time that variants are ranked by: with their updates, if any selected map changes.
  core::MetricId ranking_time() const {
    return named_metrics_.contains(core::total_metric) ? core::total_metric : core::time_metric;
  }
  const std::vector<Scope>& scopes() const { return scopes_; }
  /// In the selection.
  std::size_t baseline_slot() const { return baseline_.value_or(0); }
  const std::string& name_at(std::size_t slot) const {
    return record_->variants[selection_.variants[slot]].name;
  }
  /// All that it was given, selected or not.
  std::uint64_t queries() const { return queries_; }

 private:
  std::size_t scope_of(const RunRecord::InstanceRecord& instance);
  void enter_scope(std::uint32_t number);
  void choose_baseline();
  void add_ratios(Scope& scope, std::span<const core::Row> rows);
  void finish(Scope& scope, const Preparations& preparations) const;

  const RunRecord* record_;
  Selection selection_;
  By by_;
  Ratios ratios_;
  MetricList metrics_;
  std::set<core::MetricId> named_metrics_;
  std::vector<Scope> scopes_;
  std::map<std::tuple<std::string, std::string, std::optional<std::int32_t>>, std::size_t> scope_indexes_;
  std::map<std::string, std::uint32_t> map_numbers_;
  std::optional<std::size_t> baseline_;
  std::uint64_t queries_ = 0;

  std::optional<std::uint32_t> instance_;
  /// Absent unless scopes go by it.
  std::optional<std::int32_t> bucket_;
  /// Absent while the instance is not selected.
  std::optional<std::size_t> scope_;
  std::uint32_t map_number_ = 0;
  // Of the latest query, in the selection's order.
  Cohorts::Variants passed_;
  std::vector<std::vector<double>> values_;
};

}  // namespace starbench::store
