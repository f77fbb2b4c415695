#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/core/row.hpp"
#include "harness/core/space/drawing.hpp"

namespace starbench::views {

/// What an Observer saw of one search. It is empty for an outside planner.
struct Trace {
  struct Reached {
    Point node;
    Point parent;
    Cost g = 0;
    Cost h = 0;
    Cost f = 0;
    /// It belongs to the half of a two-sided search that began at the goal.
    bool backward = false;
  };
  struct Expansion {
    Point node;
    /// How many entries of `reached` there were when this expansion ended.
    std::size_t reached_count = 0;
    Counters counters;
    bool backward = false;
  };

  std::vector<Reached> reached;
  std::vector<Expansion> expansions;
  /// The search went on, past all that is kept.
  bool is_cut = false;
};

struct SolvedVariant {
  std::string name;
  Guarantee guarantee;
  /// With its `path`. The time is that of a search which nothing observed.
  core::Row row;
  /// Why it was not asked, if it was not.
  std::string why_unasked;
  /// By node, how the search left it. Empty where nothing was observed.
  std::vector<core::NodeMark> marks;
  Trace trace;
  core::Naming naming;
};

/// One query, answered by some of an experiment's variants, with every answer checked.
struct SolvedQuery {
  /// The experiment's, which must outlive this.
  const core::Instance* instance = nullptr;
  core::PlannedQuery query;
  /// As it is when the query is asked.
  std::shared_ptr<const core::LoadedMap> map;
  /// Since the query before it in its episode.
  std::vector<CellChange> changes;

  std::vector<SolvedVariant> variants;

  const core::Space& space() const { return *map->layers[query.layer]; }
  const Domain& domain() const { return space().domain(); }
  /// The oracle's cost, if there is a path.
  std::optional<double> optimal_cost() const { return variants.front().row.optimal_cost; }
  /// Searches for the oracle's path. It is empty if there is none.
  core::Path optimal_path() const;
  /// `an optimal path`, unless no optimum is known on this map.
  std::string optimal_path_name() const;
  /// A sentence on what the oracle found, without its full stop.
  std::string oracle_text() const;
  /// The declared metrics that some variant has, then the planners' own. They refer to this.
  std::vector<core::Metric> metrics() const;
};

/// Indexes into an experiment.
struct QueryChoice {
  std::uint32_t instance = 0;
  /// Into the instance's `queries`.
  std::size_t query = 0;
  std::vector<std::uint32_t> variants;
};

/// How much to keep of each search. A trace takes about a hundred times the memory of the marks.
enum class Recording { nothing, enough_to_describe, marks_and_trace };

std::string metric_heading(const core::Metric& metric);
/// A metric's value for a reader, or a dash.
std::string metric_text(const core::Row& row, const core::Metric& metric, const core::Geometry& geometry);

/// Solves `count` queries from that one on, or as many as its episode has left. The queries before it in the
/// episode are asked first, unjudged.
std::vector<SolvedQuery> solve_queries(const core::Experiment& experiment, const QueryChoice& first,
                                       std::size_t count, Recording recording);
SolvedQuery solve_query(const core::Experiment& experiment, const QueryChoice& choice, Recording recording);

}  // namespace starbench::views
