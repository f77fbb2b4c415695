#include "harness/core/session.hpp"

#include "harness/support/clock.hpp"

namespace starbench::core {
namespace {

constexpr std::int64_t longest_warm_up_ns = 20'000'000;
/// Searching takes about this long to bring each byte of a table into the cache. benchmarks/fairness.py shows
/// whether it is enough.
constexpr std::uint64_t warm_up_ns_a_byte = 4;

}  // namespace

void Session::turn_to(const Space& space, PreparedMap& map, const Variant& resolved) {
  space_ = &space;
  map_ = &map;
  resolved_ = resolved;
  updates_.reset();
  prepared_ = false;
  unreported_fault_.reset();
  preparation_ = {};
}

Session::ChangingSpace::ChangingSpace(std::shared_ptr<const Space> its_space)
    : space(std::move(its_space)), map(space->domain(), now_ns) {}

void Session::begin_episode(std::shared_ptr<const Space> space, const Variant& resolved) {
  // The planner may use the last map until it has been told of this one.
  const auto last = std::exchange(changing_, std::make_unique<ChangingSpace>(std::move(space)));
  turn_to(*changing_->space, changing_->map, resolved);
  updates_ = Answer::Updates();
  prepare();
}

void Session::change_to(std::shared_ptr<const Space> space, std::span<const CellChange> changes) {
  const auto last = std::exchange(changing_, std::make_unique<ChangingSpace>(std::move(space)));
  space_ = changing_->space.get();
  map_ = &changing_->map;
  Answer::Updates& updates = updates_.value();
  updates.changed_cells += changes.size();
  if (!prepared_) {
    updates.time_ns.reset();
    return;
  }
  std::optional<Planner::Update> update = planner_->change(*space_, changes);
  if (!update) {
    Planner::Readiness readiness = give_map();
    update = {readiness.preparation.time_ns.value_or(0), std::move(readiness.fault)};
  }
  if (updates.time_ns) *updates.time_ns += update->time_ns;
  if (!update->fault) return;
  unreported_fault_ = std::move(update->fault);
  end_planner();
}

Planner::Readiness Session::give_map() {
  return updates_ ? planner_->prepare_for_changes(*space_, *map_, resolved_)
                  : planner_->prepare(*space_, *map_, resolved_);
}

void Session::prepare() {
  if (prepared_ || unreported_fault_) return;
  if (!planner_) planner_ = variant_->make_planner(*variant_);
  Planner::Readiness readiness = give_map();
  preparation_.raise_to(readiness.preparation);
  prepared_ = true;
  is_slow_ = false;
  if (!readiness.fault) return;
  unreported_fault_ = std::move(readiness.fault);
  unreported_fault_->in_preparing = true;
  end_planner();
}

void Session::ask(Query query, Answer& answer, Observer* observer) {
  prepare();
  const std::optional<Answer::Updates> updates = updates_;
  if (updates_) updates_ = Answer::Updates();
  if (unreported_fault_) {
    answer = {.fault = std::exchange(unreported_fault_, std::nullopt)};
    return;
  }
  planner_->answer(query, answer, observer);
  answer.updates = updates;
  is_slow_ = std::max(answer.time_ns, answer.round_trip_ns) > longest_warm_up_ns;
  has_failed_ = answer.fault.has_value();
  if (!planner_->is_usable()) end_planner();
}

bool Session::warm_up(std::span<const Query> queries) {
  prepare();
  if (unreported_fault_ || is_slow_ || has_failed_) return true;
  // The size of an outside planner's tables is not known, so it gets the longest.
  const std::uint64_t wanted =
      preparation_.bytes ? *preparation_.bytes * warm_up_ns_a_byte : longest_warm_up_ns;
  const std::int64_t deadline = now_ns() + std::min<std::int64_t>(wanted, longest_warm_up_ns);
  Answer unused;
  for (const Query query : queries) {
    ask(query, unused);
    if (!prepared_) return false;
    if (now_ns() > deadline) break;
  }
  return true;
}

void Session::end_planner() {
  planner_.reset();
  prepared_ = false;
}

const Preparation& Session::preparation() {
  if (prepared_) preparation_.raise_to({.working_bytes = planner_->working_bytes()});
  return preparation_;
}

std::optional<ProcessorUse> Session::processor_use() const {
  return planner_ ? planner_->processor_use() : std::nullopt;
}

}  // namespace starbench::core
