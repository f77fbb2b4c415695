#include "harness/checks/diagnosis/models/search_causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/checks/diagnosis/models/attribution.hpp"
#include "harness/checks/diagnosis/models/witnesses.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

constexpr std::size_t fewest_wrong_answers = 15;

/// Finds the hypothesis that best fits the replies, probes further where it is in doubt, and decides which of
/// its mistakes are proved.
class SearchCauseFinder {
 public:
  SearchCauseFinder(Prober& prober, std::span<const Mistake> mistakes)
      : prober_(prober), mistakes_(mistakes) {}

  std::optional<ProvedCauses> run() {
    tester_.take_new_cases();
    if (tester_.wrong().size() < fewest_wrong_answers) return std::nullopt;
    search_.start([](const Mistake& /*any*/) { return true; });
    search_.improve();
    search_.challenge();
    if (search_.ranking().empty()) return std::nullopt;
    // What is left over may be a second, rarer mistake.
    if (const std::size_t misses = best().fit.misses.size();
        misses > 0 && misses < fewest_wrong_answers && prober_.random_maps() < maps_before_mutants) {
      prober_.probe_random_maps(maps_before_mutants - prober_.random_maps());
      look_again();
    }
    // A hypothesis that misses nothing may yet rest on ties alone.
    if (const FittedHypothesis leader = best();
        leader.fit.misses.empty() && !tester_.is_close(leader.hypothesis, leader.fit)) {
      probe_against_rival(
          4000, [&](const core::Probe& probe) { return tester_.must_err_on(leader.hypothesis, probe); });
      look_again();
    }
    if (const std::vector<FittedHypothesis> close = finalists(); close.size() > 1) {
      for (std::size_t i = 1; i < close.size(); ++i) {
        probe_against_rival(600, [&](const core::Probe& probe) {
          return tester_.differ_on(close.front().hypothesis, close[i].hypothesis, probe);
        });
      }
      look_again();
    }
    return conclusion();
  }

 private:
  const FittedHypothesis& best() const { return search_.ranking().front(); }

  void look_again() {
    tester_.take_new_cases();
    search_.refit();
    search_.improve();
    search_.challenge();
  }

  std::size_t count_wrong(const HypothesisTester::Fit& fit) const {
    return std::ranges::count_if(fit.misses,
                                 [this](HypothesisTester::Case one) { return tester_.is_wrong(one); });
  }

  /// Those of the best hypothesis and its rivals that fit closely.
  std::vector<FittedHypothesis> finalists() {
    std::vector<FittedHypothesis> all = search_.rivals();
    all.insert(all.begin(), best());
    std::erase_if(all,
                  [this](const FittedHypothesis& one) { return !tester_.is_close(one.hypothesis, one.fit); });
    return all;
  }

  /// Sifts so many probes, and asks only those whose answer would settle something.
  void probe_against_rival(int most_sifted, const std::function<bool(const core::Probe&)>& is_telling) {
    constexpr int most_asked = 20;
    const std::vector<const Transcript*> parents = witnesses(prober_);
    for (int sifted = 0, asked = 0; sifted < most_sifted && asked < most_asked && prober_.can_ask();
         ++sifted) {
      const Transcript* parent =
          sifted % 2 == 0 && !parents.empty() ? parents[prober_.random().below(parents.size())] : nullptr;
      const core::Trial trial =
          parent != nullptr ? mutant_of(*parent, prober_.random()) : prober_.next_trial();
      try {
        if (!is_telling({trial.map->space(), trial.queries})) continue;
      } catch (const Refusal&) {
        continue;
      }
      prober_.probe(trial, parent != nullptr ? std::optional(parent->family) : std::nullopt);
      ++asked;
    }
  }

  /// An erratic search that is modelled rightly still misses a share of the cases.
  bool may_be_chance(const FittedHypothesis& one) const {
    return tester_.model(one.hypothesis).is_erratic() && 5 * one.fit.misses.size() < tester_.wrong().size();
  }

  /// The hypothesis without any mistake that only accounts for a few of another's misses.
  FittedHypothesis pruned(FittedHypothesis whole) {
    for (const std::size_t mistake : whole.hypothesis.mistakes) {
      if (whole.hypothesis.mistakes.size() == 1) break;
      FittedHypothesis rest{whole.hypothesis};
      std::erase(rest.hypothesis.mistakes, mistake);
      rest.fit = tester_.fit(rest.hypothesis, HUGE_VAL);
      // Those causes may do better in other forms.
      const auto same = std::ranges::find(
          search_.ranking(), search_.causes_of(rest.hypothesis),
          [this](const FittedHypothesis& one) { return search_.causes_of(one.hypothesis); });
      if (same != search_.ranking().end()) {
        FittedHypothesis other{same->hypothesis, tester_.fit(same->hypothesis, rest.fit.badness())};
        if (other.score() < rest.score()) rest = std::move(other);
      }
      if (tester_.count_families(rest.fit.misses) < tester_.count_families(whole.fit.misses) + 5 ||
          rest.fit.misses.size() < 4 * whole.fit.misses.size() || may_be_chance(rest)) {
        return pruned(std::move(rest));
      }
    }
    return whole;
  }

  core::Cause cause_of(std::size_t mistake, const FittedHypothesis& fitted) const {
    core::Cause cause = mistakes_[mistake].cause;
    cause.text += mistakes_[mistake].detail;
    const std::size_t others = fitted.hypothesis.mistakes.size() - 1;
    cause.evidence = evidence_of(
        fitted, "A search with this mistake" + (others == 0 ? "" : " and " + counted(others, "other")));
    return cause;
  }

  std::string evidence_of(const FittedHypothesis& fitted, const std::string& model) const {
    const std::size_t wrong_misses = count_wrong(fitted.fit);
    return fmt::format(
        "{} matched the cost of {} of its {} wrong answers to probes, and of {} of its {} right ones.", model,
        with_commas(tester_.wrong().size() - wrong_misses), with_commas(tester_.wrong().size()),
        with_commas(tester_.right().size() - (fitted.fit.misses.size() - wrong_misses)),
        with_commas(tester_.right().size()));
  }

  std::optional<ProvedCauses> conclusion() {
    std::vector<FittedHypothesis> hypotheses = finalists();
    // The probes have been aimed at the rivals, so one that now needs thousands of times more luck than the
    // best is no longer an explanation. Luck is in bits.
    const auto luck = [](const FittedHypothesis& one) {
      return one.fit.surprise + 8 * static_cast<double>(one.fit.misses.size());
    };
    const double most_luck = hypotheses.empty() ? 0 : 1.5 * luck(hypotheses.front()) + 12;
    std::erase_if(hypotheses, [&](const FittedHypothesis& one) { return luck(one) > most_luck; });
    const FittedHypothesis leader = pruned(hypotheses.empty() ? best() : hypotheses.front());
    if (!tester_.is_close(leader.hypothesis, leader.fit)) return near_overestimate(leader);

    std::map<std::size_t, core::Cause> causes;
    for (const std::size_t mistake : leader.hypothesis.mistakes) {
      const std::string& text = mistakes_[mistake].cause.text;
      std::vector<const FittedHypothesis*> dissenters;
      for (const FittedHypothesis& one : hypotheses) {
        if (!search_.causes_of(one.hypothesis).contains(text)) dissenters.push_back(&one);
      }
      const std::optional<std::size_t> other =
          dissenters.size() == 1 ? sole_difference(dissenters.front()->hypothesis, leader.hypothesis)
                                 : std::nullopt;
      if (text.empty() || (!dissenters.empty() && !other)) continue;
      causes[mistake] = cause_of(mistake, leader);
      if (other) causes[mistake] = either(causes[mistake], cause_of(*other, *dissenters.front()));
    }
    return causes.empty() ? std::nullopt : std::optional(proved_by(leader.hypothesis, causes));
  }

  /// The mistake of `hypothesis` whose cause `other` lacks, if there is just one.
  std::optional<std::size_t> sole_difference(const Hypothesis& hypothesis, const Hypothesis& other) const {
    std::vector<std::size_t> extra = hypothesis.mistakes;
    std::erase_if(
        extra, [&](std::size_t one) { return search_.causes_of(other).contains(mistakes_[one].cause.text); });
    return extra.size() == 1 && !mistakes_[extra.front()].cause.text.empty() ? std::optional(extra.front())
                                                                             : std::nullopt;
  }

  /// Overestimates of all shapes lead a search astray in much the same places. So for one that is on no list
  /// a looser fit will do, if no other kind of mistake comes near it.
  std::optional<ProvedCauses> near_overestimate(const FittedHypothesis& leader) {
    const Mistake& mistake = mistakes_[leader.hypothesis.mistakes.front()];
    if (leader.hypothesis.mistakes.size() > 1 || !mistake.concerns_heuristic() ||
        mistake.cause.text.empty() || tester_.needs_luck(leader.fit) ||
        4 * leader.fit.misses.size() > tester_.wrong().size() ||
        tester_.count_families(tester_.wrong()) < fewest_wrong_answers) {
      return std::nullopt;
    }
    HypothesisSearch others(tester_, mistakes_, prober_.kit());
    others.start([](const Mistake& one) { return !one.concerns_heuristic(); });
    if (!others.ranking().empty() && others.ranking().front().fit.badness() < 2 * leader.fit.badness()) {
      return std::nullopt;
    }
    core::Cause cause = overestimate_cause();
    cause.evidence = evidence_of(leader, "A search with the nearest known overestimate");
    return ProvedCauses::of(
        cause, [](const Failure& failure) { return failure.reply.status == core::Status::suboptimal; });
  }

  ProvedCauses proved_by(const Hypothesis& hypothesis,
                         const std::map<std::size_t, core::Cause>& causes) const {
    ProvedCauses proved{.behind = Attribution(hypothesis, causes, mistakes_, prober_.kit())};
    for (const auto& [mistake, cause] : causes) proved.causes.push_back(cause);
    return proved;
  }

  Prober& prober_;
  std::span<const Mistake> mistakes_;
  HypothesisTester tester_{prober_, mistakes_};
  HypothesisSearch search_{tester_, mistakes_, prober_.kit()};
};

}  // namespace

std::optional<ProvedCauses> test_search(Prober& prober, std::span<const Mistake> mistakes,
                                        const Failure* lead) {
  if (prober.kit().distances.empty()) return std::nullopt;
  gather_wrong_answers(prober, lead);
  return SearchCauseFinder(prober, mistakes).run();
}

std::optional<core::Cause> rounding_that_fits(const Prober& prober, std::span<const Mistake> mistakes) {
  if (prober.kit().distances.empty()) return std::nullopt;
  HypothesisTester tester(prober, mistakes);
  tester.take_new_cases();
  HypothesisSearch search(tester, mistakes, prober.kit());
  search.start([](const Mistake& one) { return one.part == Mistake::Part::rounding; });
  if (search.ranking().empty()) return std::nullopt;
  const HypothesisTester::Fit& fit = search.ranking().front().fit;
  if (!fit.misses.empty() || fit.surprise > static_cast<double>(tester.wrong().size())) return std::nullopt;
  return mistakes[search.ranking().front().hypothesis.mistakes.front()].cause;
}

}  // namespace starbench::checks
