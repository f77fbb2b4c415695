#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "harness/store/statistics/breakdown.hpp"
#include "harness/store/stored_run.hpp"
#include "harness/views/tables/selection.hpp"

namespace starbench::views {

/// What figures need of the selected rows, at four bytes a row and metric. The run must outlive it.
class FigureData {
 public:
  struct Asked {
    std::uint32_t instance = 0;
    std::uint32_t query = 0;
    Query ends;
    /// The optimal cost; NaN where there is no path.
    float length = 0;
    /// See `map_state`.
    std::uint32_t state = 0;
  };

  /// It keeps the time, the expansions, and `metric` or else the first few of the run's named metrics.
  FigureData(const store::StoredRun& run, const Selection& selection, std::optional<std::string> metric = {},
             store::Breakdown::Ratios ratios = store::Breakdown::Ratios::all);
  /// Those of a finished `whole` that are in `part`, a group or map of the same variants.
  FigureData(const FigureData& whole, store::Breakdown part);

  /// A row for each of the run's variants.
  void add_query(std::span<const core::Row> rows);
  /// Comes after the last query, and before anything is read.
  void finish(const store::Preparations& preparations);

  const store::StoredRun& run() const { return run_; }
  const store::Breakdown& overall() const { return overall_; }
  /// Empty unless the rows were less than the whole experiment.
  std::string warning() const { return partial_run_warning(run_.record(), overall_.queries()); }
  /// A variant's slot here is what the figures know it by.
  const std::vector<store::Aggregate>& aggregates() const { return overall_.scopes().front().aggregates; }
  std::size_t baseline_slot() const { return overall_.baseline_slot(); }
  const std::string& name_at(std::size_t slot) const { return overall_.name_at(slot); }

  /// Without those that have an end on a blocked cell.
  const std::vector<Asked>& queries() const { return queries_; }
  std::span<const Asked> queries_on(std::uint32_t instance) const;
  /// As its rows have it: empty unless the map changes.
  const std::string& map_state(const Asked& query) const { return (*map_states_)[query.state]; }
  /// Every comparable variant passed it.
  bool is_shared(std::size_t query) const { return is_shared_[query]; }
  bool keeps(core::MetricId id) const { return values_.contains(id); }
  /// By query. NaN where the variant did not pass, or did not measure this.
  const std::vector<float>& values(std::size_t slot, core::MetricId id) const { return values_.at(id)[slot]; }
  /// The same, but NaN too outside the queries that the comparable variants share.
  std::vector<float> shared_values(std::size_t slot, core::MetricId id) const;

 private:
  void keep(core::MetricId id);
  void find_shared_queries();

  const store::StoredRun& run_;
  std::optional<std::string> metric_;
  store::Breakdown overall_;
  std::vector<Asked> queries_;
  /// Shared with the data of its parts. The first is empty.
  std::shared_ptr<std::vector<std::string>> map_states_ = std::make_shared<std::vector<std::string>>(1);
  /// By metric, slot and query.
  std::map<core::MetricId, std::vector<std::vector<float>>> values_;
  /// By slot and query.
  std::vector<std::vector<bool>> passed_;
  std::vector<bool> is_shared_;
};

}  // namespace starbench::views
