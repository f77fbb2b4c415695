#include "harness/checks/diagnosis/models/hypothesis_search.hpp"

#include <algorithm>

namespace starbench::checks {
namespace {

using Closed = SearchModel::Closed;

constexpr std::size_t most_mistakes = 3;
constexpr std::size_t screening_size = 24;
constexpr std::size_t most_fitted_at_once = 40;
constexpr int fitted_for_the_same_causes = 5;

/// `count` of them, or all, evenly spread.
void add_spread(std::vector<HypothesisTester::Case>& to, std::span<const HypothesisTester::Case> from,
                std::size_t count) {
  count = std::min(count, from.size());
  for (std::size_t i = 0; i < count; ++i) to.push_back(from[i * from.size() / count]);
}

}  // namespace

HypothesisSearch::HypothesisSearch(HypothesisTester& tester, std::span<const Mistake> mistakes,
                                   const core::ProbeKit& kit)
    : tester_(tester), mistakes_(mistakes), kit_(kit) {
  for (std::size_t i = 0; i < kit.distances.size(); ++i) {
    if (!kit.distances[i].mistake) sound_distances_.push_back(i);
  }
}

std::set<std::string> HypothesisSearch::causes_of(const Hypothesis& hypothesis) const {
  std::set<std::string> texts;
  for (const std::size_t mistake : hypothesis.mistakes) texts.insert(mistakes_[mistake].cause.text);
  return texts;
}

double HypothesisSearch::margin() const { return 2 + static_cast<double>(tester_.wrong().size()) / 40; }

bool HypothesisSearch::makes_sense(const Hypothesis& hypothesis) const {
  const SearchModel model = model_of(hypothesis, mistakes_, kit_);
  // Rounded keys make so many ties that they would cover for any flaw in the rest of a hypothesis.
  if (model.key_rounding != model.step_rounding && model.key_rounding != SearchModel::Rounding::none &&
      hypothesis.mistakes.size() > 1)
    return false;
  // Without a heuristic there can be no mistake in it.
  return !model.distance->is_zero || std::ranges::none_of(hypothesis.mistakes, [this](std::size_t one) {
    return mistakes_[one].concerns_heuristic();
  });
}

void HypothesisSearch::add_to_ranking(const Hypothesis& hypothesis) {
  if (std::ranges::count(ranking_, hypothesis, &FittedHypothesis::hypothesis) > 0) return;
  FittedHypothesis fitted{hypothesis};
  const double most_score = ranking_.empty()
                                ? 2 * static_cast<double>(tester_.wrong().size()) + fitted.score()
                                : ranking_.front().score() + margin();
  if (fitted.score() > most_score) return;
  fitted.fit = tester_.fit(hypothesis, most_score - fitted.score());
  ranking_.insert(std::ranges::upper_bound(ranking_, fitted.score(), {}, &FittedHypothesis::score),
                  std::move(fitted));
}

/// A few cases for a quick first look. Half are those that the best hypothesis misses, if there is one.
std::vector<HypothesisTester::Case> HypothesisSearch::screening_cases() const {
  std::vector<HypothesisTester::Case> cases;
  if (!ranking_.empty()) add_spread(cases, ranking_.front().fit.misses, screening_size / 2);
  add_spread(cases, tester_.wrong(), screening_size - cases.size());
  Random random(0);
  for (std::size_t i = 1; i < cases.size(); ++i) std::swap(cases[i], cases[random.below(i + 1)]);
  return cases;
}

void HypothesisSearch::try_all(const std::vector<Hypothesis>& hypotheses) {
  const std::vector<HypothesisTester::Case> cases = screening_cases();
  std::multimap<std::size_t, const Hypothesis*, std::greater<>> by_hits;
  for (const Hypothesis& hypothesis : hypotheses) {
    if (makes_sense(hypothesis)) by_hits.emplace(tester_.screen(hypothesis, cases), &hypothesis);
  }
  std::map<std::set<std::string>, int> fitted_by_causes;
  std::size_t fitted = 0;
  for (const auto& [hits, hypothesis] : by_hits) {
    if (hits == 0 || 2 * hits < by_hits.begin()->first || fitted == most_fitted_at_once) break;
    // Misreadings are many and have one form each, so they must not crowd out the rest.
    const bool misreads = mistakes_[hypothesis->mistakes.front()].part == Mistake::Part::reading;
    if (++fitted_by_causes[causes_of(*hypothesis)] > (misreads ? 2 : fitted_for_the_same_causes)) continue;
    add_to_ranking(*hypothesis);
    ++fitted;
  }
}

void HypothesisSearch::start(const std::function<bool(const Mistake&)>& admits) {
  std::vector<Hypothesis> hypotheses;
  for (const Closed closed : {Closed::is_final, Closed::reopens}) {
    for (const std::size_t distance : sound_distances_) {
      for (std::size_t i = 0; i < mistakes_.size(); ++i) {
        const bool is_repeat =
            mistakes_[i].part == Mistake::Part::distance && distance != sound_distances_.front();
        if (admits(mistakes_[i]) && !is_repeat) hypotheses.push_back({{i}, distance, closed});
      }
    }
  }
  try_all(hypotheses);
}

Hypothesis HypothesisSearch::with_mistake(Hypothesis hypothesis, std::size_t added) const {
  const Mistake::Part part = mistakes_[added].part;
  std::erase_if(hypothesis.mistakes, [&](std::size_t other) {
    return mistakes_[other].part == part && (part != Mistake::Part::reading || other == added);
  });
  hypothesis.mistakes.insert(std::ranges::upper_bound(hypothesis.mistakes, added), added);
  return hypothesis;
}

std::vector<Hypothesis> HypothesisSearch::neighbours_of(const Hypothesis& hypothesis) const {
  std::vector<Hypothesis> all;
  for (const Closed closed : {Closed::is_final, Closed::relinks, Closed::reopens}) {
    for (const std::size_t distance : sound_distances_)
      all.push_back({hypothesis.mistakes, distance, closed});
  }
  for (std::size_t i = 0; i < hypothesis.mistakes.size() && hypothesis.mistakes.size() > 1; ++i) {
    std::erase(all.emplace_back(hypothesis).mistakes, hypothesis.mistakes[i]);
  }
  for (std::size_t added = 0; added < mistakes_.size(); ++added) {
    Hypothesis next = with_mistake(hypothesis, added);
    if (next.mistakes.size() <= most_mistakes) all.push_back(std::move(next));
  }
  return all;
}

void HypothesisSearch::improve() {
  constexpr std::size_t beam = 3;
  std::set<Hypothesis> grown;
  for (int round = 0; round < 4 && !ranking_.empty(); ++round) {
    const FittedHypothesis before = ranking_.front();
    if (before.fit.misses.empty() && before.hypothesis.mistakes.size() == 1) return;
    std::set<Hypothesis> next;
    std::set<std::set<std::string>> causes;
    for (const FittedHypothesis& one : ranking_) {
      if (causes.size() == beam) break;
      if (!causes.insert(causes_of(one.hypothesis)).second || !grown.insert(one.hypothesis).second) continue;
      for (Hypothesis& neighbour : neighbours_of(one.hypothesis)) {
        // Another mistake cannot pay for itself with so few misses left.
        if (neighbour.mistakes.size() <= before.hypothesis.mistakes.size() || before.fit.misses.size() > 4) {
          next.insert(std::move(neighbour));
        }
      }
    }
    std::vector<Hypothesis> simplest_first(next.begin(), next.end());
    std::ranges::stable_sort(simplest_first, {}, [](const Hypothesis& one) { return one.mistakes.size(); });
    try_all(simplest_first);
    if (ranking_.front().score() >= before.score()) return;
  }
}

void HypothesisSearch::challenge() {
  if (ranking_.empty()) return;
  const Hypothesis best = ranking_.front().hypothesis;
  for (const std::size_t replaced : best.mistakes) {
    Hypothesis rest = best;
    std::erase(rest.mistakes, replaced);
    std::vector<Hypothesis> others;
    for (std::size_t added = 0; added < mistakes_.size(); ++added)
      others.push_back(with_mistake(rest, added));
    try_all(others);
  }
}

void HypothesisSearch::refit() {
  for (const FittedHypothesis& one : std::exchange(ranking_, {})) {
    if (ranking_.size() < most_fitted_at_once) add_to_ranking(one.hypothesis);
  }
}

std::vector<FittedHypothesis> HypothesisSearch::rivals() const {
  std::vector<FittedHypothesis> rivals;
  const FittedHypothesis& best = ranking_.front();
  std::set<std::set<std::string>> seen{causes_of(best.hypothesis)};
  for (const FittedHypothesis& one : ranking_) {
    if (one.score() > best.score() + margin()) break;
    const bool fits_as_well = one.fit.misses.size() <= best.fit.misses.size() + 2 &&
                              one.fit.surprise <= 1.5 * best.fit.surprise + 25;
    if (fits_as_well && one.hypothesis.mistakes.size() == best.hypothesis.mistakes.size() &&
        seen.insert(causes_of(one.hypothesis)).second) {
      rivals.push_back(one);
    }
  }
  return rivals;
}

}  // namespace starbench::checks
