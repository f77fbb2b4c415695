#pragma once

#include "harness/checks/diagnosis/models/mistakes.hpp"
#include "harness/checks/diagnosis/rule_causes.hpp"

namespace starbench::checks {

/// How much of the planner's own time the probes may take. A quick planner needs about a second.
inline constexpr double seconds_for_a_diagnosis = 15;
inline constexpr double seconds_for_a_patient_diagnosis = 600;

/// Finds which mistakes a variant makes on one kind of map, by experiment. The variant and the registry must
/// outlive it.
class CauseFinder {
 public:
  /// Probes at once, until the evidence is clear or the planner has taken `seconds`.
  CauseFinder(const core::PlannedVariant& variant, const Registry& registry, const core::Geometry& geometry,
              std::shared_ptr<const core::TrialGenerator> generator, double seconds);
  CauseFinder(const CauseFinder&) = delete;

  /// The proved causes that account for a failure.
  std::vector<core::Cause> causes_of(const Failure& failure) const;
  /// The same, but if there are none it may first probe further, in the light of this failure.
  std::vector<core::Cause> investigate(const Failure& failure);
  /// All that have been proved.
  std::vector<core::Cause> causes() const;

  /// More time might have proved more.
  bool ran_out_of_time() const { return prober_.ran_out_of_time(); }
  double seconds_spent() const { return prober_.seconds_spent(); }

  bool follows_other_rules() const { return misreading_ != nullptr && !misreading_->keys.empty(); }
  RuleCauseFinder& rules() { return *rules_; }

 private:
  /// Returns whether there was anything to record.
  bool record(std::optional<ProvedCauses> proved);
  void look_for_limit(NodeId most_nodes);
  void look_at_rules();
  /// `lead` is a failure from outside the probes, or null.
  void look_inside(const Failure* lead);
  /// A second mistake that loses or garbles some paths would refute every explanation of the first. So this
  /// sets those replies aside, and looks at the rules and inside the search again.
  void look_past_lost_paths();

  std::vector<core::Suspect> suspects_;
  Prober prober_;
  std::vector<Mistake> mistakes_;
  std::optional<RuleCauseFinder> rules_;
  /// A failure is put down to the first of these that accounts for it.
  std::vector<ProvedCauses> proved_;
  /// Those that account for a failure only if no other does.
  std::vector<ProvedCauses> last_resorts_;

  /// The way in which it was proved to misread the map, if any.
  const core::Suspect* misreading_ = nullptr;
  /// Its legal but wrong paths are accounted for, so no model search is needed.
  bool knows_search_ = false;
  /// How many more of the suite's own failures may each start a model search.
  int leads_left_ = 2;
  /// The node limit has been looked for up to this many nodes.
  NodeId nodes_tested_ = 0;
};

}  // namespace starbench::checks
