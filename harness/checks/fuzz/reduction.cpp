#include "harness/checks/fuzz/reduction.hpp"

#include <algorithm>

#include "harness/checks/fuzz/shrinker.hpp"
#include "harness/support/deadline.hpp"

namespace starbench::checks {
namespace {

constexpr double seconds_to_shrink = 60;

/// The failure again, after as little of what came before it as will do.
std::optional<WrongAnswer> repeated(const UnshrunkFailure& unshrunk, const Player& afresh) {
  const WrongAnswer& first = unshrunk.wrong;
  if (first.follows_anything()) {
    if (auto wrong = afresh({{first.map(), {first.query()}}})) return wrong;
  }
  if (first.follows_a_change()) {
    if (auto wrong = afresh({{first.map(), first.trial().queries}})) return wrong;
  }
  if (auto wrong = afresh(first.script)) return wrong;
  const Script& history = unshrunk.history;
  for (std::ptrdiff_t count = 1; count / 2 < std::ssize(history); count *= 2) {
    Script script(history.end() - std::min(count, std::ssize(history)), history.end());
    script.push_back(first.trial());
    // A run gives each map that changes to a new planner, so only fixed maps can share one there.
    if (auto wrong = afresh(without_changes(script))) return wrong;
  }
  return std::nullopt;
}

}  // namespace

Counterexample reduce(const UnshrunkFailure& unshrunk, const core::PlannedVariant& variant,
                      const Registry& registry, const KnownFaults& known) {
  using enum Counterexample::Shrinking;
  // Every smaller map that still hangs costs a timeout, so a short one stands in until the last check.
  const core::PlannedVariant subject =
      unshrunk.wrong.verdict.status == core::Status::timeout
          ? with_short_timeouts(variant, 0.2 + 20 * static_cast<double>(unshrunk.slowest_ns) / 1e9)
          : variant;
  const auto new_planner_each_time = [&registry](const core::PlannedVariant& whose) -> Player {
    return [&whose, &registry](const Script& script) {
      UntimedRunner runner(whose, registry);
      return play(runner, script);
    };
  };
  Counterexample found{unshrunk.wrong, unrepeatable, unshrunk.kind, unshrunk.wrong};
  const std::optional<WrongAnswer> start = repeated(unshrunk, new_planner_each_time(subject));
  if (!start) return found;
  // It will not be reported, so shrinking it would be wasted.
  if (!known.is_another(*start, unshrunk.kind)) return {*start, out_of_time, unshrunk.kind, unshrunk.wrong};

  // One process for all scripts is far quicker, but what it remembers of them can mislead.
  UntimedRunner runner(subject, registry);
  std::vector<Player> players{new_planner_each_time(subject)};
  if (start->script.size() == 1) {
    players.insert(players.begin(), [&](const Script& script) { return play(runner, script); });
  }
  const std::int64_t deadline = deadline_in(seconds_to_shrink);
  for (const Player& player : players) {
    const Player new_faults_only = [&](const Script& script) {
      std::optional<WrongAnswer> wrong = player(script);
      return wrong && known.is_new(*wrong, unshrunk.kind) ? wrong : std::nullopt;
    };
    WrongAnswer wrong = *start;
    const bool in_time = shrink(wrong, new_faults_only, deadline);
    if (std::optional<WrongAnswer> confirmed = new_planner_each_time(variant)(wrong.script)) {
      found.wrong = std::move(*confirmed);
      found.shrinking = in_time ? complete : out_of_time;
      break;
    }
  }
  return found;
}

}  // namespace starbench::checks
