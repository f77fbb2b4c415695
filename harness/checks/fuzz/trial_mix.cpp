#include "harness/checks/fuzz/trial_mix.hpp"

#include <algorithm>

#include "harness/core/space/testing/near_tie.hpp"

namespace starbench::checks {
namespace {

/// Most faults show in these, which leave the least to shrink.
constexpr std::uint64_t random_trials_first = 30;
/// What any trial costs besides its size. For scale, a random map has about 50 nodes.
constexpr std::uint64_t nodes_of_overhead = 100;

constexpr std::size_t shortlist_length = 8;
constexpr NodeId most_nodes_to_shortlist = 400;
constexpr std::uint64_t mutations_in_a_climb = 2000;

}  // namespace

void Shortlist::offer(const core::Trial& trial, double score) {
  if (trial.map->node_count() > most_nodes_to_shortlist) return;
  // The newer of two equals goes first, so that the list drifts across a plateau.
  const auto place = std::ranges::lower_bound(entries_, score, std::greater(), &Entry::score);
  entries_.insert(place, {trial, score});
  if (entries_.size() > shortlist_length) entries_.pop_back();
}

core::Trial Shortlist::mutation(Random& random) {
  const core::Trial& parent = entries_[random.below(1 + random.below(entries_.size()))].trial;
  core::Trial child = parent.map->mutated(random, parent.queries);
  if (++mutations_ % mutations_in_a_climb == 0) entries_.clear();
  return child;
}

TrialMix::TrialMix(const TrialSeries& series, std::size_t kind)
    : series_(series),
      kind_(kind),
      generator_(*series.kinds()[kind].generator),
      random_(series.random_for(kind)),
      sources_{{
          {.make = &TrialMix::near_tie, .nodes_a_trial = 2, .advance = 70'000, .advance_a_trial = 150},
          {.make = &TrialMix::large, .nodes_a_trial = 1, .advance = 40'000, .advance_a_trial = 30},
          {.make = &TrialMix::changing, .nodes_a_trial = 12, .advance = 20'000, .advance_a_trial = 30},
          {.make = &TrialMix::from_the_suite, .nodes_a_trial = 4, .advance = 60'000, .advance_a_trial = 40},
          {.make = &TrialMix::narrower_tie, .nodes_a_trial = 3, .advance = 60'000, .advance_a_trial = 30},
          {.make = &TrialMix::nearer_to_bound, .nodes_a_trial = 60},
      }} {}

core::Trial TrialMix::next() {
  const std::uint64_t trials = std::max(random_trials_, random_trials_first) - random_trials_first;
  for (Source& source : sources_) {
    const std::uint64_t earned =
        trials * source.nodes_a_trial + std::min(trials * source.advance_a_trial, source.advance);
    if (source.spent >= earned) continue;
    std::optional<core::Trial> trial = (this->*source.make)(source.rounds++);
    const NodeId nodes = trial ? trial->map->node_count() : 0;
    source.spent += nodes + nodes_of_overhead;
    if (!trial || nodes >= source.too_many_nodes) continue;
    last_source_ = &source;
    return std::move(*trial);
  }
  last_source_ = nullptr;
  return series_.trial(random_trials_++ * series_.kinds().size() + kind_);
}

void TrialMix::learn(const core::Trial& trial, const TrialResult& result) {
  if (result.slack_used > 0 && trial.changes.empty()) {
    nearest_to_bound_.offer({trial.map, {result.nearest_to_bound}}, result.slack_used);
  }
}

void TrialMix::too_slow(const core::Trial& trial) {
  // On a small map the time went elsewhere, as to starting a process.
  const NodeId nodes = trial.map->node_count();
  if (last_source_ != nullptr && nodes > most_nodes_to_shortlist) last_source_->too_many_nodes = nodes;
}

std::optional<core::Trial> TrialMix::near_tie(std::size_t round) {
  return generator_.near_tie(fork(), round);
}

std::optional<core::Trial> TrialMix::large(std::size_t round) { return generator_.large(fork(), round); }

std::optional<core::Trial> TrialMix::changing(std::size_t round) {
  using enum core::TrialGenerator::Size;
  return generator_.changing(fork(), round < 30 ? tiny : round % 4 == 0 ? medium : any);
}

std::optional<core::Trial> TrialMix::from_the_suite(std::size_t round) {
  const std::vector<SuiteMap>& maps = series_.kinds()[kind_].suite_maps;
  if (maps.empty()) return std::nullopt;
  const SuiteMap& map = maps[round % maps.size()];
  if (map.queries().empty()) return std::nullopt;
  constexpr std::array<NodeId, 8> sizes{256, 64, 1024, 256, 64, 4096, 256, 16384};
  const std::size_t lap = round / maps.size();
  const core::Trial trial = generator_.excerpt(
      map.space(), map.queries()[random_.below(map.queries().size())], sizes[lap % sizes.size()]);
  return with_near_ties(lap % 3 == 0 ? trial : trial.map->mutated(random_, trial.queries));
}

std::optional<core::Trial> TrialMix::narrower_tie(std::size_t round) {
  const bool starts_anew = narrowest_.empty() || round % 4 == 0;
  return with_near_ties(starts_anew ? generator_.generate(fork(), core::TrialGenerator::Size::medium)
                                    : narrowest_.mutation(random_));
}

std::optional<core::Trial> TrialMix::nearer_to_bound(std::size_t /*round*/) {
  if (nearest_to_bound_.empty()) return std::nullopt;
  return nearest_to_bound_.mutation(random_);
}

core::Trial TrialMix::with_near_ties(core::Trial trial) {
  try {
    const std::vector<core::NearTie> ties =
        core::near_ties(*trial.map->space(), trial.queries.back().goal, 3);
    for (const core::NearTie& tie : ties) trial.queries.push_back(tie.query);
    if (!ties.empty()) narrowest_.offer({trial.map, {ties.front().query}}, -ties.front().gap);
  } catch (const Refusal&) {
    trial.queries.clear();
  }
  return trial;
}

}  // namespace starbench::checks
