#include "harness/checks/fuzz/fuzzer.hpp"

#include <algorithm>
#include <deque>

#include "harness/checks/fuzz/reduction.hpp"
#include "harness/checks/fuzz/trial_mix.hpp"
#include "harness/support/clock.hpp"

namespace starbench::checks {
namespace {

/// A variant that is refused on this many maps of a kind, from the start, is refused on all.
constexpr std::uint64_t maps_to_be_refused = 2000;
constexpr std::size_t longest_history = 4096;
/// An answer is slow if it takes this long, or a twentieth of its timeout.
constexpr double slow_seconds = 0.25;

// The look for further faults ends at whichever of these comes first. The maps, of each kind, are enough for
// every design of near tie. Each crash costs a new process.
constexpr std::uint64_t maps_after_a_fault = 1200;
constexpr double seconds_after_a_fault = 2;
constexpr int most_crashes = 10;
constexpr int most_reductions = 10;
constexpr int most_episodes_apart = 40;

class Fuzzer {
 public:
  Fuzzer(const core::PlannedVariant& variant, const Registry& registry, const TrialSeries& series,
         FuzzBudget budget, const SuspectsOf& suspects_of)
      : variant_(variant),
        registry_(registry),
        given_(budget),
        known_(suspects_of),
        mixes_(series.kinds().size()) {
    for (std::size_t kind = 0; kind < mixes_.size(); ++kind) {
      if (series.kinds()[kind].generator) mixes_[kind].emplace(series, kind);
      outcome_.kinds.push_back({0, mixes_[kind] ? "" : "such maps cannot be generated"});
    }
  }

  FuzzOutcome run() && {
    // It ends when each kind in turn has been passed over.
    for (std::uint64_t turn = 0, passed_over = 0; passed_over < mixes_.size() && !is_finished_; ++turn) {
      const std::size_t kind = turn % mixes_.size();
      const bool is_tried = outcome_.kinds[kind].cases > 0;
      if (mixes_[kind] && (is_tried ? has_budget() : turn / mixes_.size() < maps_to_be_refused)) {
        passed_over = 0;
        try_next(kind);
      } else {
        ++passed_over;
      }
    }
    return std::move(outcome_);
  }

 private:
  double seconds_spent() const { return static_cast<double>(outcome_.total.time_ns) / 1e9; }

  bool has_budget() const {
    return outcome_.total.cases < given_.cases && outcome_.total.maps < most_maps_ &&
           seconds_spent() < std::min(given_.seconds, most_seconds_);
  }

  void try_next(std::size_t kind) {
    TrialMix& mix = *mixes_[kind];
    core::Trial trial = mix.next();
    for (std::size_t i = trial.queries.size(); known_.fails_on_same_ends() && i-- > 0;) {
      if (core::has_same_ends(trial.queries[i])) erase_queries(trial, i, 1);
    }
    if (known_.remembers_maps() && !trial.changes.empty()) {
      // Only a new planner can show whether it also remembers across a change.
      if (known_.fails_after_changes() || episodes_apart_++ >= most_episodes_apart) return;
      runner_.restart();
      history_.clear();
    }
    TrialResult result = play(runner_, trial);
    const std::int64_t now = now_ns();
    const std::int64_t time_ns = now - std::exchange(last_ns_, now);
    outcome_.total.time_ns += time_ns;
    if (result.answers == 0) {
      outcome_.kinds[kind].refusal = runner_.refusal();
      return;
    }
    outcome_.kinds[kind].cases += result.answers;
    outcome_.total.cases += result.answers;
    ++outcome_.total.maps;
    mix.learn(trial, result);
    const double seconds_an_answer = static_cast<double>(time_ns) / 1e9 / static_cast<double>(result.answers);
    if (seconds_an_answer > std::min(slow_seconds, variant_.timeout_seconds / 20)) mix.too_slow(trial);

    if (result.wrong && consider(*result.wrong, kind)) return;
    if (history_.size() == longest_history) history_.pop_front();
    if (result.wrong) trial = result.wrong->trial();
    history_.push_back(std::move(trial));
  }

  /// Returns whether the planner has been replaced.
  bool consider(const WrongAnswer& wrong, std::size_t kind) {
    const core::Status status = wrong.verdict.status;
    const bool is_new = known_.is_new(wrong, kind);
    if (is_new) {
      if (outcome_.counterexamples.empty()) outcome_.until_first_failure = outcome_.total;
      runner_.restart();
      const UnshrunkFailure unshrunk{wrong, kind, {history_.begin(), history_.end()}, runner_.slowest_ns()};
      record(reduce(unshrunk, variant_, registry_, known_));
      last_ns_ = now_ns();
    }
    // Each further hang would cost a whole timeout.
    if (status == core::Status::timeout && !core::has_same_ends(wrong.query())) is_finished_ = true;
    if (status == core::Status::crash && ++crashes_ == most_crashes) is_finished_ = true;
    const bool is_replaced = is_new || status == core::Status::timeout || status == core::Status::crash;
    if (is_replaced) history_.clear();
    return is_replaced;
  }

  void record(Counterexample found) {
    const bool is_by_chance = found.shrinking == Counterexample::Shrinking::unrepeatable;
    if (++reductions_ == most_reductions || is_by_chance) is_finished_ = true;
    if (!known_.add(found)) return;
    // Failing with the start as the goal is too slight a fault to cut the looking short.
    if (!core::has_same_ends(found.wrong.query())) {
      most_maps_ = outcome_.total.maps + maps_after_a_fault * mixes_.size();
      if (given_.seconds != FuzzBudget().seconds) most_seconds_ = seconds_spent() + seconds_after_a_fault;
    }
    outcome_.counterexamples.push_back(std::move(found));
  }

  const core::PlannedVariant& variant_;
  const Registry& registry_;
  const FuzzBudget given_;
  UntimedRunner runner_{variant_, registry_};
  KnownFaults known_;
  /// By kind, and empty where no maps can be generated.
  std::vector<std::optional<TrialMix>> mixes_;
  /// What the planner has been given since it began.
  std::deque<core::Trial> history_;
  FuzzOutcome outcome_;

  std::int64_t last_ns_ = now_ns();
  std::uint64_t most_maps_ = std::numeric_limits<std::uint64_t>::max();
  double most_seconds_ = std::numeric_limits<double>::max();
  int crashes_ = 0;
  int reductions_ = 0;
  int episodes_apart_ = 0;
  bool is_finished_ = false;
};

}  // namespace

FuzzOutcome fuzz_variant(const core::PlannedVariant& variant, const Registry& registry,
                         const TrialSeries& series, FuzzBudget budget, const SuspectsOf& suspects_of) {
  return Fuzzer(variant, registry, series, budget, suspects_of).run();
}

}  // namespace starbench::checks
