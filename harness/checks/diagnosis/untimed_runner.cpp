#include "harness/checks/diagnosis/untimed_runner.hpp"

#include <algorithm>

namespace starbench::checks {

UntimedRunner::Stage::Stage(std::shared_ptr<const core::Space> its_space, std::span<const Query> queries)
    : space(std::move(its_space)), optima(*space, queries, oracle_for(queries)) {}

bool UntimedRunner::turn_to(const core::Geometry::LoadSpace& load, std::span<const Query> queries, Map map) {
  try {
    auto stage = std::make_unique<Stage>(load(), queries);
    stage->variant = core::resolve_variant(variant_, *stage->space, queries, registry_);
    if (stage->variant.is_skipped()) throw Refusal(stage->variant.why_skipped);
    if (!variant_.outside) {
      const std::optional<NodeId> most =
          registry_.algorithm(variant_.settings.text("algorithm")).most_nodes_to_fuzz;
      if (most && node_count(stage->space->domain()) > *most)
        throw Refusal("it is too slow on maps so large");
    }
    // The planner may use the old map until it has the new one.
    stage_.swap(stage);
    if (map == Map::changing) {
      session_.begin_episode(stage_->space, stage_->variant);
    } else {
      session_.turn_to(*stage_->space, stage_->map, stage_->variant);
      session_.prepare();
    }
    return true;
  } catch (const Refusal& refusal) {
    refusal_ = refusal.what();
    return false;
  }
}

bool UntimedRunner::change(std::span<const CellChange> changes) {
  if (changes.empty()) return true;
  try {
    auto stage = std::make_unique<Stage>(stage_->space->changed(changes), std::span<const Query>());
    stage->variant = std::move(stage_->variant);
    stage_ = std::move(stage);
    session_.change_to(stage_->space, changes);
    return true;
  } catch (const Refusal& refusal) {
    refusal_ = refusal.what();
    return false;
  }
}

core::Verdict UntimedRunner::ask(Query query) {
  session_.ask(query, answer_);
  slowest_ns_ = std::max(slowest_ns_, answer_.round_trip_ns.value_or(answer_.time_ns.value_or(0)));
  optimum_ = stage_->judge.optima().find(query);
  return stage_->judge.judge(query, answer_, guarantee(), optimum_);
}

core::OracleOptions oracle_for(std::span<const Query> queries) { return {.plain = queries.size() <= 16}; }

core::PlannedVariant with_short_timeouts(core::PlannedVariant variant, double seconds_for_a_query) {
  variant.timeout_seconds = std::min(variant.timeout_seconds, seconds_for_a_query);
  variant.prepare_timeout_seconds = std::min(variant.prepare_timeout_seconds, 5 + seconds_for_a_query);
  return variant;
}

}  // namespace starbench::checks
