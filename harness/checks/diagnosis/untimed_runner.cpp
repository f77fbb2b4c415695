#include "harness/checks/diagnosis/untimed_runner.hpp"

#include <algorithm>

namespace starbench::checks {

UntimedRunner::CurrentMap::CurrentMap(std::shared_ptr<const core::Space> its_space,
                                      std::span<const Query> queries)
    : space(std::move(its_space)), optima(*space, queries, oracle_for(queries)) {}

bool UntimedRunner::turn_to(const core::Geometry::LoadSpace& load, std::span<const Query> queries, Map map) {
  try {
    auto next = std::make_unique<CurrentMap>(load(), queries);
    next->variant = core::resolve_variant(variant_, *next->space, queries, registry_);
    if (next->variant.is_skipped()) throw Refusal(next->variant.why_skipped);
    if (!variant_.outside) {
      const std::optional<NodeId> most =
          registry_.algorithm(variant_.settings.text("algorithm")).most_nodes_to_fuzz;
      if (most && node_count(next->space->domain()) > *most) throw Refusal("it is too slow on maps so large");
    }
    // The planner may use the old map until it has the new one.
    current_.swap(next);
    if (map == Map::changing) {
      session_.begin_episode(current_->space, current_->variant);
    } else {
      session_.turn_to(*current_->space, current_->map, current_->variant);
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
    auto next = std::make_unique<CurrentMap>(current_->space->changed(changes), std::span<const Query>());
    next->variant = std::move(current_->variant);
    current_ = std::move(next);
    session_.change_to(current_->space, changes);
    return true;
  } catch (const Refusal& refusal) {
    refusal_ = refusal.what();
    return false;
  }
}

core::Verdict UntimedRunner::ask(Query query) {
  session_.ask(query, answer_);
  slowest_ns_ = std::max(slowest_ns_, answer_.round_trip_ns.value_or(answer_.time_ns.value_or(0)));
  optimum_ = current_->judge.optima().find(query);
  return current_->judge.judge(query, answer_, guarantee(), optimum_);
}

core::OracleOptions oracle_for(std::span<const Query> queries) { return {.plain = queries.size() <= 16}; }

core::PlannedVariant with_short_timeouts(core::PlannedVariant variant, double seconds_for_a_query) {
  variant.timeout_seconds = std::min(variant.timeout_seconds, seconds_for_a_query);
  variant.prepare_timeout_seconds = std::min(variant.prepare_timeout_seconds, 5 + seconds_for_a_query);
  return variant;
}

}  // namespace starbench::checks
