#pragma once

#include <map>

#include "harness/checks/diagnosis/advice.hpp"
#include "harness/checks/fuzz/script.hpp"
#include "harness/checks/fuzz/trial_series.hpp"

namespace starbench::checks {

struct Explanation {
  /// Of the counterexample; none if the evidence shows none.
  std::vector<core::Cause> causes;
  /// Of failures on other maps, which no counterexample shows.
  std::vector<core::Cause> other_causes;
  std::optional<Advice> advice;
};

/// Diagnoses one variant's counterexamples, with one CauseFinder for each kind of map. Its arguments must
/// outlive it.
class Explainer {
 public:
  Explainer(const core::Experiment& experiment, std::size_t variant, const Registry& registry,
            const TrialSeries& series)
      : experiment_(experiment), variant_(variant), registry_(registry), series_(series) {}

  /// The names of the proved causes that account for the answer. It is quick but for the first call on a
  /// kind.
  std::vector<std::string> suspects_of(const WrongAnswer& wrong, std::size_t kind);
  /// One for each.
  std::vector<Explanation> explain(std::span<const Counterexample> counterexamples);

 private:
  const core::PlannedVariant& subject() const { return experiment_.variants[variant_]; }
  CauseFinder& finder(std::size_t kind);
  Failure failure_of(const WrongAnswer& wrong) const;
  bool needs_earlier_queries(const WrongAnswer& wrong) const;
  std::vector<core::Cause> causes_of(const Counterexample& found);
  std::optional<Advice> advice_on(const Counterexample& found);

  const core::Experiment& experiment_;
  std::size_t variant_;
  const Registry& registry_;
  const TrialSeries& series_;
  std::map<std::size_t, CauseFinder> finders_;
};

}  // namespace starbench::checks
