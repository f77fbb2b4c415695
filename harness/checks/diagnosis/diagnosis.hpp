#pragma once

#include <map>
#include <set>

#include "harness/checks/diagnosis/advice.hpp"
#include "harness/core/row.hpp"

namespace starbench::checks {

/// Gives an experiment's failing rows their causes, and advises on its rules. It does nothing until a row
/// fails. For one thread at a time; both arguments must outlive it.
class Diagnosis {
 public:
  /// Unless it `is_patient`, it gives a slow planner only a few seconds.
  Diagnosis(const core::Experiment& experiment, const Registry& registry, bool is_patient = false)
      : experiment_(experiment), registry_(registry), is_patient_(is_patient) {}

  /// Sets the causes of a failing row, which may be none. `map` is its instance's.
  void explain(core::Row& row, const core::LoadedMap& map);

  /// Takes any row that has been explained, now or in an earlier part of the run. It keeps a few.
  void note(const core::Row& row);
  /// For a terminal: the mistakes that no noted row shows, the command that would look longer for a cause,
  /// and the suite lines for each variant whose noted failures vanish under other rules.
  std::string advice();

 private:
  struct VariantState {
    /// By the description of the generated maps.
    std::map<std::string, CauseFinder> finders;
    /// Null where no maps can be generated.
    std::map<const core::Geometry*, CauseFinder*> finders_by_geometry;
    /// Of the failures that have been asked again of a new planner.
    std::set<core::Status> tried_alone;
    std::size_t changed_maps = 0;

    /// A few failing rows, to try under other rules. Those without a cause are the likeliest still to fail,
    /// so they are kept apart and tried first.
    std::vector<core::Row> explained;
    std::vector<core::Row> unexplained;
    /// Some failure is a crash or a timeout, or is on a map that changes.
    bool is_beyond_advice = false;
    std::set<std::string> noted_causes;
  };

  CauseFinder* finder_for(std::uint32_t variant, const core::Instance& instance,
                          const core::Geometry::LoadSpace& load);
  std::vector<core::Cause> causes_of(const core::Row& row, const core::LoadedMap& map, std::uint8_t layer);
  std::string remarks_on(std::uint32_t variant);
  std::vector<Transcript> kept_failures(std::uint32_t variant);
  std::optional<Advice> advice_for(std::uint32_t variant);

  const core::Experiment& experiment_;
  const Registry& registry_;
  bool is_patient_;
  /// By variant.
  std::map<std::uint32_t, VariantState> variants_;

  /// Rows come map by map. These are the last one's queries, and its instance and layer.
  std::vector<Query> queries_;
  std::optional<std::pair<std::uint32_t, std::uint8_t>> source_of_queries_;
};

}  // namespace starbench::checks
