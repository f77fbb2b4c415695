#include "harness/checks/fuzz/stale_answer.hpp"

#include "harness/core/judging/changing_map.hpp"

namespace starbench::checks {
namespace {

bool was_once_right(const WrongAnswer& wrong, Guarantee promise) {
  if (wrong.verdict.status == core::Status::crash || wrong.verdict.status == core::Status::timeout)
    return false;
  const Query query = wrong.query();
  return std::ranges::any_of(without_changes({wrong.trial()}), [&](const core::Trial& earlier) {
    const std::shared_ptr<const core::Space> space = earlier.map->space();
    return space->is_open(query.start) && space->is_open(query.goal) &&
           core::verdict_on(*space, query, wrong.path, promise, space->plain_oracle()->optimum(query)).ok;
  });
}

}  // namespace

core::Cause cause_after_change(const WrongAnswer& wrong, Guarantee promise) {
  const std::string evidence =
      "Six new planners failed after the change, and six passed when given the changed map.";
  if (!was_once_right(wrong, promise)) {
    return {.name = "earlier-query", .text = std::string(core::earlier_change_cause), .evidence = evidence};
  }
  return {.name = "stale-answer", .text = std::string(core::stale_answer_cause), .evidence = evidence};
}

}  // namespace starbench::checks
