#pragma once

#include "harness/checks/diagnosis/models/mistakes.hpp"
#include "harness/checks/diagnosis/rule_causes.hpp"

namespace starbench::checks {

/// Of the planner's own time. A quick one needs about one.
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
  bool record(std::optional<ProvedCauses> proved);
  void look_for_limit(NodeId most_nodes);
  void look_at_rules();
  void look_inside(const Failure* lead);

  std::vector<core::Suspect> suspects_;
  Prober prober_;
  std::vector<Mistake> mistakes_;
  std::optional<RuleCauseFinder> rules_;
  /// A failure goes to the first that accounts for it.
  std::vector<ProvedCauses> proved_;
  /// Those that account for a failure only if no other does.
  std::vector<ProvedCauses> last_resorts_;

  const core::Suspect* misreading_ = nullptr;
  bool knows_search_ = false;
  int leads_left_ = 2;
  /// No limit up to this is left to find.
  NodeId nodes_tested_ = 0;
};

}  // namespace starbench::checks
