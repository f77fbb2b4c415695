#pragma once

#include "harness/checks/diagnosis/untimed_runner.hpp"
#include "harness/core/space/testing/trial.hpp"

namespace starbench::checks {

/// Trials that one planner is given in turn. Most faults need only one.
using Script = std::vector<core::Trial>;

/// An answer that broke the promise, and the maps, queries and changes up to it. It answered the last query.
struct WrongAnswer {
  Script script;
  core::Path path;
  core::Verdict verdict;

  const core::Trial& trial() const { return script.back(); }
  Query query() const { return trial().queries.back(); }
  /// The map as it then was.
  std::shared_ptr<const core::TestMap> map() const;
  bool follows_a_change() const { return !trial().changes.empty(); }
  bool follows_anything() const { return script.size() > 1 || trial().queries.size() > 1; }
};

struct Counterexample {
  enum class Shrinking : std::uint8_t { complete, out_of_time, unrepeatable };

  WrongAnswer wrong;
  Shrinking shrinking = Shrinking::complete;
  /// Of its last map, in the series.
  std::size_t kind = 0;
  /// As it was before it was shrunk.
  WrongAnswer first = {};
};

/// How a planner fared on one trial.
struct TrialResult {
  /// None if the variant is refused on the map.
  std::uint64_t answers = 0;
  /// How near any path came to the bound that the variant promises: 0 is optimal, and 1 at the bound.
  double slack_used = 0;
  Query nearest_to_bound;
  std::optional<WrongAnswer> wrong;
};

/// Stops at the first wrong answer.
TrialResult play(UntimedRunner& runner, const core::Trial& trial);
std::optional<WrongAnswer> play(UntimedRunner& runner, const Script& script);

/// Those between that query and the one before.
std::span<const core::TrialChange> changes_before(const core::Trial& trial, std::size_t query);
/// Removes a run of queries. The changes that then come before the first are made to the map itself, and
/// those after the last are dropped.
void erase_queries(core::Trial& trial, std::size_t first, std::size_t count);
/// Removes a run of changes, and makes them to the map itself.
void fold_changes(core::Trial& trial, std::size_t first, std::size_t count);
/// The same queries on the same maps, each of which is given whole.
Script without_changes(const Script& script);

}  // namespace starbench::checks
