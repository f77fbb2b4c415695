#pragma once

#include <memory>
#include <span>

#include "harness/core/experiment.hpp"
#include "harness/core/planner.hpp"

namespace starbench::core {

/// One variant's planner on one thread. It makes the planner, gives it the map when it is first asked, and
/// replaces it after a fault, so that each answer comes from a planner that is ready.
class Session {
 public:
  /// `variant` must outlive it.
  explicit Session(const PlannedVariant& variant) : variant_(&variant) {}

  /// Where the next queries lie. `space` and `map` must live until the planner has been given another map, or
  /// has been ended.
  void turn_to(const Space& space, PreparedMap& map, const Variant& resolved);

  /// Gives the planner a map that will change.
  void begin_episode(std::shared_ptr<const Space> space, const Variant& resolved);
  /// That map has become `space`. The time that the planner takes over it, or its fault, goes into the next
  /// answer. Throws Refusal if it declines.
  void change_to(std::shared_ptr<const Space> space, std::span<const CellChange> changes);

  /// Gives the planner the map now, unless it has it. A fault in that is the next query's answer. Throws
  /// Refusal if it declines.
  void prepare();
  /// Overwrites `answer`.
  void ask(Query query, Answer& answer, Observer* observer = nullptr);
  /// Asks some of `queries`, untimed and unchecked, until the processor's caches hold what the planner
  /// needs, whoever ran before it. Returns false if it failed on one, for which it is not blamed.
  bool warm_up(std::span<const Query> queries);

  /// The next query goes to a new planner, which for an outside one means a new process.
  void end_planner();

  /// The highest figures since `turn_to`.
  const Preparation& preparation();
  std::optional<ProcessorUse> processor_use() const;

 private:
  struct ChangingSpace {
    explicit ChangingSpace(std::shared_ptr<const Space> its_space);
    std::shared_ptr<const Space> space;
    PreparedMap map;
  };

  Planner::Readiness give_map();

  const PlannedVariant* variant_;
  const Space* space_ = nullptr;
  PreparedMap* map_ = nullptr;
  Variant resolved_;
  /// Declared before the planner, which it must outlive.
  std::unique_ptr<ChangingSpace> changing_;
  /// Since the last answer. Present while the map is one that changes.
  std::optional<Answer::Updates> updates_;

  std::unique_ptr<Planner> planner_;
  bool prepared_ = false;
  std::optional<Fault> unreported_fault_;
  Preparation preparation_;
  /// The planner has answered on this map, and was so slow that cold caches are lost in the noise.
  bool is_slow_ = false;
  /// Its last answer, on any map, was a fault. A warm-up would then probably only cost another timeout.
  bool has_failed_ = false;
};

}  // namespace starbench::core
