#include "harness/checks/diagnosis/models/hypothesis_tester.hpp"

#include <algorithm>
#include <cmath>

namespace starbench::checks {

SearchModel model_of(const Hypothesis& hypothesis, std::span<const Mistake> mistakes,
                     const core::ProbeKit& kit) {
  SearchModel model{.distance = &kit.distances[hypothesis.distance], .closed = hypothesis.closed};
  for (const std::size_t mistake : hypothesis.mistakes) mistakes[mistake].make(model);
  return model;
}

namespace {

/// No order of ties gives the model an optimal path.
bool must_err(const SearchModel& model, SeenMap& map, const core::Space& space, Query query) {
  return !attempt_that_matches(model, map, query, space.plain_oracle()->optimal_path(query), 0,
                               attempts_for(model));
}

}  // namespace

bool HypothesisTester::must_err_on(const Hypothesis& hypothesis, const core::Probe& probe) const {
  const SearchModel searcher = model(hypothesis);
  const std::unique_ptr<SeenMap> map = SeenMap::read(probe.space, searcher.readings, prober_.kit());
  return map && std::ranges::any_of(probe.queries, [&](Query query) {
           return must_err(searcher, *map, *probe.space, query);
         });
}

bool HypothesisTester::is_wrong(Case one) const { return checks::is_wrong(reply_of(one)); }

void HypothesisTester::take_new_cases() {
  constexpr double most_wrong_at_once = 150;
  const std::deque<Transcript>& transcripts = prober_.transcripts();
  std::vector<Case> cases;
  for (; transcripts_taken_ < transcripts.size(); ++transcripts_taken_) {
    const std::vector<Reply>& replies = transcripts[transcripts_taken_].replies;
    for (std::size_t i = 0; i < replies.size(); ++i) {
      const bool is_repeat =
          std::ranges::count(std::span(replies).first(i), replies[i].query, &Reply::query) > 0;
      if (!is_repeat) cases.push_back({transcripts_taken_, i});
    }
  }
  const auto wrong = std::ranges::count_if(cases, [this](Case one) { return is_wrong(one); });
  const double share = most_wrong_at_once / std::max(1.0, static_cast<double>(wrong));
  Random random(transcripts_taken_);
  for (const Case one : cases) {
    if (random.chance(share)) (is_wrong(one) ? wrong_ : right_).push_back(one);
  }
}

std::size_t HypothesisTester::count_families(std::span<const Case> cases) const {
  std::set<std::size_t> families;
  for (const Case one : cases) families.insert(prober_.transcripts()[one.transcript].family);
  return families.size();
}

SeenMap* HypothesisTester::map_of(const SearchModel& model, Case one) {
  const auto [entry, is_new] = maps_[model.readings].try_emplace(one.transcript);
  if (is_new)
    entry->second = SeenMap::read(prober_.transcripts()[one.transcript].space, model.readings, prober_.kit());
  return entry->second.get();
}

std::optional<int> HypothesisTester::match(const SearchModel& model, Case one, int first, int end) {
  SeenMap* const map = map_of(model, one);
  const Reply& reply = reply_of(one);
  return map != nullptr ? attempt_that_matches(model, *map, reply.query, reply.path, first, end)
                        : std::nullopt;
}

std::size_t HypothesisTester::count_forced(const SearchModel& model, std::size_t enough) {
  std::size_t forced = 0;
  for (auto one = wrong_.begin(); one != wrong_.end() && forced < enough; ++one) {
    SeenMap* const map = map_of(model, *one);
    const core::Space& space = *prober_.transcripts()[one->transcript].space;
    if (map != nullptr && must_err(model, *map, space, reply_of(*one).query)) ++forced;
  }
  return forced;
}

bool HypothesisTester::is_close(const Hypothesis& hypothesis, const Fit& fit) {
  constexpr std::size_t forced_to_prove = 4;
  const SearchModel searcher = model(hypothesis);
  // Other costs can make a wrong path tie with the optimal one, and a tie proves nothing.
  const bool changes_costs =
      !searcher.readings.empty() || searcher.step_rounding != SearchModel::Rounding::none;
  // The attempts cover many orders of ties, but not all, so a true hypothesis may miss a few. The freer a
  // hypothesis is, the fewer it may miss.
  const std::size_t wrong_for_each_miss = changes_costs || hypothesis.mistakes.size() > 2 ? 120
                                          : hypothesis.mistakes.size() == 2               ? 32
                                                                                          : 16;
  return wrong_for_each_miss * fit.misses.size() <= wrong_.size() && !needs_luck(fit) &&
         (!changes_costs || count_forced(searcher, forced_to_prove) == forced_to_prove);
}

std::size_t HypothesisTester::screen(const Hypothesis& hypothesis, std::span<const Case> cases) {
  const SearchModel searcher = model(hypothesis);
  const int attempts = searcher.is_erratic() ? 3 : 1;
  std::size_t hits = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (i == 8 && hits < 2) return 0;
    if (match(searcher, cases[i], first_guided_attempt, first_guided_attempt + attempts)) ++hits;
  }
  return hits;
}

HypothesisTester::Fit HypothesisTester::fit(const Hypothesis& hypothesis, double most_badness) {
  const SearchModel searcher = model(hypothesis);
  Fit fit;
  for (const std::vector<Case>* cases : {&wrong_, &right_}) {
    for (const Case one : *cases) {
      const std::optional<int> attempt = match(searcher, one, 0, attempts_for(searcher));
      if (attempt) {
        fit.surprise += std::log2(1 + *attempt);
      } else {
        fit.misses.push_back(one);
      }
      if (fit.badness() > most_badness) return fit;
    }
  }
  return fit;
}

bool HypothesisTester::differ_on(const Hypothesis& one, const Hypothesis& other,
                                 const core::Probe& probe) const {
  const std::array models{model(one), model(other)};
  const std::array maps{SeenMap::read(probe.space, models[0].readings, prober_.kit()),
                        SeenMap::read(probe.space, models[1].readings, prober_.kit())};
  if (!maps[0] || !maps[1]) return false;
  for (const Query query : probe.queries) {
    for (const std::size_t side : {0, 1}) {
      const core::Path path = model_path(models[side], *maps[side], query);
      const SearchModel& rival = models[1 - side];
      if (!attempt_that_matches(rival, *maps[1 - side], query, path, 0, attempts_for(rival))) return true;
    }
  }
  return false;
}

}  // namespace starbench::checks
