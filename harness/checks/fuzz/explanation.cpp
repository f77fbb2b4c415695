#include "harness/checks/fuzz/explanation.hpp"

#include <set>

#include "harness/checks/diagnosis/earlier_queries.hpp"
#include "harness/checks/fuzz/stale_answer.hpp"

namespace starbench::checks {
namespace {

constexpr std::uint64_t generated_retests = 300;
/// Whoever runs `fuzz` has asked for the cause, so a slow planner gets longer than in a run.
constexpr double seconds_for_a_fuzz_diagnosis = 60;

/// Other rules must do for every kind of map that the variant takes, and for the suite's own queries.
std::vector<Retest> retests_for_fuzz(const core::Experiment& experiment, std::size_t variant,
                                     const Registry& registry, const TrialSeries& series) {
  std::vector<Retest> retests = retests_of(experiment, variant);
  UntimedRunner runner(experiment.variants[variant], registry);
  for (std::uint64_t index = 0; index < generated_retests; ++index) {
    if (!series.kinds()[series.kind_of(index)].generator) continue;
    core::Trial trial = series.trial(index);
    // Failing when the start is the goal is a separate fault, with a counterexample of its own.
    std::erase_if(trial.queries, core::has_same_ends);
    Retest retest{[map = trial.map] { return map->space(); }, trial.queries};
    if (!retest.queries.empty() && runner.turn_to(retest.load, retest.queries))
      retests.push_back(std::move(retest));
  }
  return retests;
}

}  // namespace

CauseFinder& Explainer::finder(std::size_t kind) {
  const TrialSeries::Kind& maps = series_.kinds()[kind];
  return finders_
      .try_emplace(kind, subject(), registry_, *maps.geometry, maps.generator, seconds_for_a_fuzz_diagnosis)
      .first->second;
}

Failure Explainer::failure_of(const WrongAnswer& wrong) const {
  const std::shared_ptr<const core::Space> space = wrong.map()->space();
  const std::span<const Query> queries = std::span(wrong.trial().queries).last(1);
  return {space,
          core::resolve_variant(subject(), *space, queries, registry_).guarantee,
          {wrong.query(), wrong.path, wrong.verdict.status, false},
          queries};
}

std::vector<std::string> Explainer::suspects_of(const WrongAnswer& wrong, std::size_t kind) {
  std::vector<std::string> names;
  for (core::Cause& cause : finder(kind).investigate(failure_of(wrong)))
    names.push_back(std::move(cause.name));
  return names;
}

bool Explainer::needs_earlier_queries(const WrongAnswer& wrong) const {
  const auto fails = [&](const Script& script) {
    UntimedRunner runner(subject(), registry_);
    const std::optional<WrongAnswer> again = play(runner, script);
    return again && again->script.size() == script.size() && again->trial().queries == script.back().queries;
  };
  const Script alone{{wrong.map(), {wrong.query()}}};
  return wrong.follows_anything() &&
         depends_on_history([&] { return fails(wrong.script); }, [&] { return fails(alone); });
}

std::vector<core::Cause> Explainer::causes_of(const Counterexample& found) {
  const WrongAnswer& wrong = found.wrong;
  if (found.shrinking == Counterexample::Shrinking::unrepeatable ||
      wrong.verdict.status == core::Status::timeout)
    return {};
  if (!needs_earlier_queries(wrong)) return finder(found.kind).investigate(failure_of(wrong));
  return {wrong.follows_a_change() ? cause_after_change(wrong, failure_of(wrong).guarantee)
                                   : earlier_query_cause(wrong.script.size() > 1)};
}

std::optional<Advice> Explainer::advice_on(const Counterexample& found) {
  if (!finders_.contains(found.kind) || !finder(found.kind).follows_other_rules()) return std::nullopt;
  const Failure failure = failure_of(found.wrong);
  const Transcript failing{failure.space, failure.guarantee, {failure.reply}};
  const std::vector<Retest> retests = retests_for_fuzz(experiment_, variant_, registry_, series_);
  // Part of its rules may show only on another kind of map, as a step cost does only on terrain.
  for (std::size_t i = 0; i < series_.kinds().size(); ++i) {
    const std::size_t kind = (found.kind + i) % series_.kinds().size();
    if (!series_.kinds()[kind].generator) continue;
    if (auto advice = find_advice(subject(), registry_, finder(kind), {&failing, 1}, retests)) return advice;
  }
  return std::nullopt;
}

std::vector<Explanation> Explainer::explain(std::span<const Counterexample> counterexamples) {
  std::vector<Explanation> all;
  std::set<std::string> named;
  std::optional<Advice> advice;
  for (const Counterexample& found : counterexamples) {
    all.push_back({causes_of(found)});
    for (const core::Cause& cause : all.back().causes) named.insert(cause.name);
    if (!advice && !core::has_same_ends(found.wrong.query())) advice = advice_on(found);
  }
  if (all.empty()) return all;
  all.back().advice = std::move(advice);
  for (const auto& [kind, made] : finders_) {
    for (const core::Cause& cause : made.causes()) {
      if (named.insert(cause.name).second) all.back().other_causes.push_back(cause);
    }
  }
  return all;
}

}  // namespace starbench::checks
