#pragma once

#include "harness/checks/diagnosis/models/hypothesis_tester.hpp"

namespace starbench::checks {

struct FittedHypothesis {
  Hypothesis hypothesis;
  HypothesisTester::Fit fit;

  /// Lower is better. Each mistake costs as much as four misses, so the simpler hypothesis wins a near tie.
  double score() const { return fit.badness() + 4 * static_cast<double>(hypothesis.mistakes.size()); }
};

/// Looks for the hypotheses that best account for a tester's cases. It tries each mistake alone, and then
/// changes the best hypotheses one step at a time. Its arguments must outlive it.
class HypothesisSearch {
 public:
  HypothesisSearch(HypothesisTester& tester, std::span<const Mistake> mistakes, const core::ProbeKit& kit);

  /// Begins from every hypothesis of one mistake that `admits`.
  void start(const std::function<bool(const Mistake&)>& admits);
  /// Adds, drops and swaps mistakes while that helps.
  void improve();
  /// Tries each other mistake in place of each of the best hypothesis's, so that no rival is overlooked.
  void challenge();
  /// After the tester has taken new cases.
  void refit();

  /// The best first. The misses of those far behind were not all counted.
  const std::vector<FittedHypothesis>& ranking() const { return ranking_; }
  /// The best hypothesis for each other set of causes that comes near to the best of all.
  std::vector<FittedHypothesis> rivals() const;
  /// The texts of its mistakes' causes.
  std::set<std::string> causes_of(const Hypothesis& hypothesis) const;

 private:
  /// How far a score may be behind the best one and still be a rival's.
  double margin() const;
  bool makes_sense(const Hypothesis& hypothesis) const;
  /// The added mistake replaces any other in the same part of the search.
  Hypothesis with_mistake(Hypothesis hypothesis, std::size_t added) const;
  std::vector<Hypothesis> neighbours_of(const Hypothesis& hypothesis) const;
  std::vector<HypothesisTester::Case> screening_cases() const;
  /// Screens them, and fits the most promising.
  void try_all(const std::vector<Hypothesis>& hypotheses);
  void add_to_ranking(const Hypothesis& hypothesis);

  HypothesisTester& tester_;
  std::span<const Mistake> mistakes_;
  const core::ProbeKit& kit_;
  std::vector<std::size_t> sound_distances_;
  std::vector<FittedHypothesis> ranking_;
};

}  // namespace starbench::checks
