#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "harness/core/judging/claimed_times.hpp"
#include "harness/core/judging/judge.hpp"
#include "harness/core/row.hpp"
#include "harness/core/run/open_map.hpp"
#include "harness/core/session.hpp"

namespace starbench::checks {

/// The searchable queries on one layer of an instance, with their optima and what searchers build for them.
struct QuerySet {
  /// The experiment and the options must outlive it.
  QuerySet(const core::Experiment& experiment, std::uint32_t instance_index, std::uint8_t layer_index,
           const core::OracleOptions& options);

  std::uint32_t instance;
  std::uint8_t layer;
  core::OpenMap map;
  std::optional<core::Judge> judge;
  std::vector<core::PlannedQuery> queries;
  std::vector<core::Optimum> optima;
};

/// Has one variant answer a set of queries again and again, and checks every answer. Only `ask_all` is to be
/// timed.
class CheckedPasses {
 public:
  /// Prepares and warms up a new planner.
  CheckedPasses(const core::Experiment& experiment, std::uint32_t variant, QuerySet& set);

  /// One pass, which stops at a fault. Returns whether the answers must be checked before the next. Those of
  /// short passes pile up first, since stopping a timer takes as long as several small searches.
  bool ask_all();
  /// Returns the row of the first answer that breaks the variant's promise, if one does. An answer is judged
  /// in full only if its path differs from the pass before.
  std::optional<core::Row> check_all();

  /// Each metric's mean a query, by its name: the time's over all passes, and the others' on one of them.
  std::map<std::string, double> means() const;
  /// The cost of all the paths over that of optimal ones.
  double cost_ratio() const;

 private:
  struct Accepted {
    SearchResult result;
    core::Verdict verdict;
  };

  std::uint32_t variant_;
  Guarantee guarantee_;
  QuerySet& set_;
  core::Session session_;
  /// By pass, then query.
  std::vector<core::Answer> answers_;
  std::size_t unchecked_ = 0;
  std::vector<std::optional<Accepted>> accepted_;

  core::ClaimedTimes claims_;
  std::optional<core::ProcessorUse> use_before_;
  double answered_ = 0;
  double own_time_ns_ = 0;
  double round_trips_ns_ = 0;
};

}  // namespace starbench::checks
