#pragma once

#include <memory>
#include <optional>
#include <string>

#include "harness/core/judging/judge.hpp"
#include "harness/core/session.hpp"

namespace starbench::checks {

/// Puts maps and queries to one variant, untimed and with no warm-up, and judges its answers.
class UntimedRunner {
 public:
  /// Both must outlive it.
  UntimedRunner(const core::PlannedVariant& variant, const Registry& registry)
      : variant_(variant), registry_(registry) {}

  enum class Map : bool { fixed, changing };

  /// Gives the planner a map, on which `queries` will be asked. False if the variant is refused there.
  bool turn_to(const core::Geometry::LoadSpace& load, std::span<const Query> queries, Map map = Map::fixed);
  /// Changes a map that was given as `changing`. False if the variant is refused on the result.
  bool change(std::span<const CellChange> changes);
  core::Verdict ask(Query query);
  /// The next map or query goes to a new planner, which for an outside planner means a new process.
  void restart() { session_.end_planner(); }

  const std::shared_ptr<const core::Space>& space() const { return current_->space; }
  Guarantee guarantee() const { return current_->variant.guarantee; }
  /// To the last query.
  const core::Answer& answer() const { return answer_; }
  std::optional<Cost> optimum() const { return optimum_.cost; }
  /// Why the variant was last refused.
  const std::string& refusal() const { return refusal_; }
  /// The longest that an answer has taken.
  std::int64_t slowest_ns() const { return slowest_ns_; }

 private:
  struct CurrentMap {
    CurrentMap(std::shared_ptr<const core::Space> its_space, std::span<const Query> queries);

    std::shared_ptr<const core::Space> space;
    PreparedMap map{space->domain()};
    core::Optima optima;
    core::Judge judge{optima};
    core::ResolvedVariant variant;
  };

  const core::PlannedVariant& variant_;
  const Registry& registry_;
  std::unique_ptr<CurrentMap> current_;
  core::Session session_{variant_};
  core::Answer answer_;
  core::Optimum optimum_;
  std::string refusal_;
  std::int64_t slowest_ns_ = 0;
};

/// A few queries gain nothing from the fast oracle, which has to be built.
core::OracleOptions oracle_for(std::span<const Query> queries);

/// The variant with timeouts that are ample for small maps, so that each hang costs little.
core::PlannedVariant with_short_timeouts(core::PlannedVariant variant, double seconds_for_a_query);

}  // namespace starbench::checks
