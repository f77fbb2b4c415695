#include "harness/fuzz/fuzzer.hpp"

#include <algorithm>
#include <map>

#include "harness/fuzz/shrinker.hpp"
#include "harness/support/deadline.hpp"
#include "harness/verify/diagnosis.hpp"

namespace starbench {
namespace {

/// A variant that is refused on this many scenes in a row, from the start, is refused on all.
constexpr std::uint64_t scenes_to_be_refused = 2000;
constexpr std::uint64_t longest_history = 4096;
constexpr double seconds_to_shrink = 60;
constexpr double seconds_to_sample = 1;
constexpr int failures_to_sample = 40;
constexpr std::uint64_t scenes_to_sample = 5000;

/// Counts the causes that fit each wrong answer, by status.
class CauseVote {
 public:
  void add(const WrongAnswer& wrong) {
    Ballots& ballots = by_status_[wrong.verdict.status];
    ++ballots.failures;
    const Domain domain = wrong.scene().grid();
    for (const std::string& cause : Diagnoser(domain).causes(wrong.query(), wrong.answer, wrong.verdict)) {
      if (ballots.votes[cause]++ == 0) ballots.causes.push_back(cause);
    }
  }

  std::vector<FailureKind> kinds() const {
    std::vector<FailureKind> all;
    all.reserve(by_status_.size());
    for (const auto& [status, ballots] : by_status_)
      all.push_back({status, ballots.failures, winner(status)});
    return all;
  }

  /// A longer path often fits other costs by luck, so there a cause must fit several, and all of them.
  std::string winner(Status status) const {
    const auto found = by_status_.find(status);
    if (found == by_status_.end()) return "";
    const Ballots& ballots = found->second;
    const int needed =
        status == Status::suboptimal ? std::max(ballots.failures, 5) : ballots.failures * 2 / 3 + 1;
    const auto best = std::ranges::max_element(
        ballots.causes, {}, [&](const std::string& cause) { return ballots.votes.at(cause); });
    return best != ballots.causes.end() && ballots.votes.at(*best) >= needed ? *best : "";
  }

 private:
  struct Ballots {
    int failures = 0;
    /// In the order first seen, which puts the likeliest first.
    std::vector<std::string> causes;
    std::map<std::string, int> votes;
  };
  std::map<Status, Ballots> by_status_;
};

/// All that follows a variant's first wrong answer.
class Inquiry {
 public:
  Inquiry(const PlannedVariant& variant, const Registry& registry, const SceneMaker& scenes,
          std::int64_t slowest_ns)
      : variant_(variant), hurried_(variant), registry_(registry), scenes_(scenes) {
    // Every smaller map that still hangs costs a timeout, so a short one stands in until the last check.
    if (hurried_.outside) {
      const double ample = 0.2 + 20 * static_cast<double>(slowest_ns) / 1e9;
      hurried_.outside->timeout_seconds = std::min(hurried_.outside->timeout_seconds, ample);
    }
  }

  Counterexample explain(const WrongAnswer& first, std::uint64_t index) {
    Counterexample found = shrunk(first, index);
    const Script& script = found.wrong.script;
    if (found.shrinking == Counterexample::Shrinking::unrepeatable) return found;
    if (script.size() > 1 || script.back().queries.size() > 1) {
      if (!afresh(variant_, {alone(found.wrong)})) {
        found.cause = std::string(earlier_query_cause) + (script.size() > 1 ? " on another map" : "");
        return found;
      }
    }
    const CauseVote vote = sample(found.wrong, index + 1);
    found.cause = vote.winner(found.wrong.verdict.status);
    found.other_kinds = vote.kinds();
    std::erase_if(found.other_kinds, [&](const FailureKind& kind) {
      return kind.status == found.wrong.verdict.status || kind.status == Status::timeout;
    });
    return found;
  }

 private:
  static Scene alone(const WrongAnswer& wrong) {
    Scene scene = wrong.scene();
    scene.queries = {wrong.query()};
    return scene;
  }

  std::optional<WrongAnswer> afresh(const PlannedVariant& variant, const Script& script) const {
    return Examiner(variant, registry_).examine(script);
  }

  /// The failure again from a new solver, after as few of the scenes before it as will do.
  std::optional<WrongAnswer> repeated(const PlannedVariant& variant, const WrongAnswer& first,
                                      std::uint64_t index) const {
    for (std::uint64_t history = 0;; history = std::min(std::max(2 * history, history + 1), index)) {
      Script script;
      for (std::uint64_t i = index - history; i < index; ++i) script.push_back(scenes_.scene(i));
      script.push_back(first.scene());
      std::optional<WrongAnswer> wrong = afresh(variant, script);
      if (wrong || history >= std::min(index, longest_history)) return wrong;
    }
  }

  Counterexample shrunk(const WrongAnswer& first, std::uint64_t index) const {
    using enum Counterexample::Shrinking;
    const PlannedVariant& subject = first.verdict.status == Status::timeout ? hurried_ : variant_;
    const std::optional<WrongAnswer> start = repeated(subject, first, index);
    if (!start) return {first, unrepeatable};

    // One process for all trials is far quicker, but what it remembers of them can mislead.
    Examiner examiner(subject, registry_);
    std::vector<Trial> trials{[&](const Script& script) { return afresh(subject, script); }};
    if (start->script.size() == 1) {
      trials.insert(trials.begin(), [&](const Script& script) { return examiner.examine(script); });
    }
    const std::int64_t deadline = deadline_in(seconds_to_shrink);
    for (const Trial& trial : trials) {
      WrongAnswer wrong = *start;
      const bool in_time = shrink(wrong, trial, deadline);
      if (std::optional<WrongAnswer> confirmed = afresh(variant_, wrong.script)) {
        return {std::move(*confirmed), in_time ? complete : out_of_time};
      }
    }
    return {first, unrepeatable};
  }

  CauseVote sample(const WrongAnswer& known, std::uint64_t first_index) const {
    CauseVote vote;
    vote.add(known);
    Examiner examiner(hurried_, registry_);
    const std::int64_t deadline = deadline_in(seconds_to_sample);
    int failures = 0;
    for (std::uint64_t i = 0; i < scenes_to_sample && failures < failures_to_sample && now_ns() < deadline;
         ++i) {
      if (const std::optional<WrongAnswer> wrong = examiner.examine(scenes_.scene(first_index + i))) {
        vote.add(*wrong);
        ++failures;
      }
    }
    return vote;
  }

  const PlannedVariant& variant_;
  PlannedVariant hurried_;
  const Registry& registry_;
  const SceneMaker& scenes_;
};

}  // namespace

FuzzOutcome fuzz_variant(const PlannedVariant& variant, const Registry& registry, const SceneMaker& scenes,
                         FuzzBudget budget) {
  const std::int64_t began = now_ns();
  const std::int64_t deadline = deadline_in(budget.seconds);
  Examiner examiner(variant, registry);
  const Examiner::Tally& tally = examiner.tally();
  const auto goes_on = [&](std::uint64_t index) {
    return tally.maps == 0 ? index < scenes_to_be_refused : tally.cases < budget.cases && now_ns() < deadline;
  };
  for (std::uint64_t index = 0; goes_on(index); ++index) {
    if (const std::optional<WrongAnswer> wrong = examiner.examine(scenes.scene(index))) {
      const std::int64_t time_ns = now_ns() - began;
      examiner.restart();
      return {tally, time_ns, Inquiry(variant, registry, scenes, tally.slowest_ns).explain(*wrong, index)};
    }
  }
  return {tally, now_ns() - began};
}

}  // namespace starbench
