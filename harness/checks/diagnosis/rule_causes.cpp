#include "harness/checks/diagnosis/rule_causes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

constexpr int maps_in_a_round = 50;
/// Rules that are nearly alike differ on few maps.
constexpr int maps_to_prove_rules = 150;
constexpr int most_maps_for_symptom = 400;
constexpr std::ptrdiff_t maps_to_prove_symptom = 10;
constexpr int most_maps_to_sift = 2000;
constexpr int most_telling_probes = 20;

std::ptrdiff_t count_with_invalid_paths(const std::deque<Transcript>& transcripts) {
  return std::ranges::count_if(transcripts,
                               [](const Transcript& one) { return one.has(core::Status::invalid_path); });
}

}  // namespace

RuleCauseFinder::RuleCauseFinder(Prober& prober, std::span<const core::Suspect> suspects) : prober_(prober) {
  for (const core::Suspect& suspect : suspects) candidates_.push_back({&suspect});
}

bool RuleCauseFinder::stands(Candidate& candidate) {
  const std::deque<Transcript>& probes = prober_.transcripts();
  // A failed probe refutes most suspects at once and a passed one few, so a failed one is tried first.
  if (candidate.fitted == 0 && !candidate.is_refuted) {
    const auto failed = std::ranges::find_if(probes, &Transcript::has_failure);
    candidate.is_refuted = failed != probes.end() && !fits_all(*candidate.suspect, *failed);
  }
  while (!candidate.is_refuted && candidate.fitted < probes.size()) {
    candidate.is_refuted = !fits_all(*candidate.suspect, probes[candidate.fitted++]);
  }
  return !candidate.is_refuted;
}

const core::Suspect* RuleCauseFinder::first_standing(bool with_symptom) {
  for (Candidate& candidate : candidates_) {
    if (static_cast<bool>(candidate.suspect->symptom) == with_symptom && stands(candidate))
      return candidate.suspect;
  }
  return nullptr;
}

const core::Suspect* RuleCauseFinder::rival_of(const core::Suspect& suspect,
                                               std::span<const Transcript> failures) const {
  static const core::Suspect no_mistake;
  const std::deque<Transcript>& probes = prober_.transcripts();
  if (suspect.keys.size() <= 1)
    return tells_apart(suspect, no_mistake, probes, failures) ? nullptr : &no_mistake;
  // Each key needs its own proof: the rival is these rules without that key.
  for (const core::SuiteKey& key : suspect.keys) {
    std::vector<core::SuiteKey> others = suspect.keys;
    std::erase(others, key);
    const auto simpler = std::ranges::find_if(
        candidates_, [&](const Candidate& candidate) { return candidate.suspect->keys == others; });
    const core::Suspect& rival = simpler == candidates_.end() ? no_mistake : *simpler->suspect;
    if (!tells_apart(suspect, rival, probes, failures)) return &rival;
  }
  return nullptr;
}

void RuleCauseFinder::probe_against_rival() {
  std::vector<core::Probe> rule_probes;
  for (int turn = core::ProbeKit::orientations - 1; turn > 0 && prober_.kit().rule_probes; --turn) {
    std::ranges::move(prober_.kit().rule_probes(turn), std::back_inserter(rule_probes));
  }
  int maps_left = most_maps_to_sift;
  for (int asked = 0; asked < most_telling_probes && prober_.can_ask(); ++asked) {
    const core::Suspect* suspect = first_standing(false);
    const core::Suspect* rival = suspect != nullptr ? rival_of(*suspect) : nullptr;
    if (rival == nullptr) return;
    core::Probe probe;
    do {
      if (maps_left-- == 0) return;
      if (rule_probes.empty()) {
        const core::Trial trial = prober_.next_trial();
        rule_probes.push_back({trial.map->space(), trial.queries});
      }
      probe = std::move(rule_probes.back());
      rule_probes.pop_back();
    } while (!could_tell_apart(*suspect, *rival, probe));
    prober_.probe(std::move(probe));
  }
}

const core::Suspect* RuleCauseFinder::misreading() {
  if (std::ssize(prober_.transcripts()) < maps_in_a_round / 2 || !prober_.has_failure()) return nullptr;
  if (first_standing(false) != nullptr && prober_.kit().rule_probes) {
    for (core::Probe& rule_probe : prober_.kit().rule_probes(0)) prober_.probe(std::move(rule_probe));
  }
  while (first_standing(false) != nullptr && prober_.random_maps() < maps_to_prove_rules) {
    prober_.probe_random_maps(maps_in_a_round);
  }
  const core::Suspect* suspect = first_standing(false);
  if (suspect == nullptr || rival_of(*suspect) == nullptr) return suspect;
  probe_against_rival();
  suspect = first_standing(false);
  return suspect != nullptr && rival_of(*suspect) == nullptr ? suspect : nullptr;
}

const core::Suspect* RuleCauseFinder::symptom() {
  while (true) {
    const std::ptrdiff_t maps = count_with_invalid_paths(prober_.transcripts());
    const core::Suspect* suspect = maps > 0 ? first_standing(true) : nullptr;
    if (suspect == nullptr || maps >= maps_to_prove_symptom) return suspect;
    if (prober_.random_maps() >= most_maps_for_symptom) return nullptr;
    prober_.probe_random_maps(maps_in_a_round);
  }
}

ProvedCauses RuleCauseFinder::proved(const core::Suspect& suspect,
                                     const std::optional<core::Cause>& alternative, Share share) const {
  std::uint64_t replies = 0;
  std::uint64_t wrong = 0;
  std::uint64_t illegal = 0;
  for (const Transcript& probe : prober_.transcripts()) {
    replies += probe.replies.size();
    wrong += std::ranges::count(probe.replies, false, &Reply::ok);
    illegal += std::ranges::count(probe.replies, core::Status::invalid_path, &Reply::status);
  }
  core::Cause cause = suspect.cause;
  if (share == Share::part && !suspect.text_in_part.empty()) cause.text = suspect.text_in_part;
  cause.evidence = suspect.symptom ? fmt::format("All {} of its illegal paths on probe maps show this.",
                                                 with_commas(illegal))
                                   : fmt::format(
                                         "All {} of its answers to probes are right for a planner with this "
                                         "mistake, and {} of them are wrong otherwise.",
                                         with_commas(replies), with_commas(wrong));
  if (alternative) cause = either(cause, *alternative);
  // Failures come map by map, so only the last one's rereading is kept.
  struct LastMap {
    std::shared_ptr<const core::Space> space;
    std::optional<Rereading> rereading;
  };
  return ProvedCauses::of(cause, [&suspect, last = std::make_shared<LastMap>()](const Failure& failure) {
    if (is_fault(failure.reply.status)) return false;
    if (std::exchange(last->space, failure.space) != failure.space) {
      last->rereading.emplace(suspect, failure.space,
                              std::vector(failure.queries.begin(), failure.queries.end()));
    }
    return last->rereading->fits(failure.reply, failure.guarantee);
  });
}

void RuleCauseFinder::offer_rules(std::span<const Transcript> failures,
                                  const std::function<bool(const core::Suspect&)>& accept) {
  for (Candidate& candidate : candidates_) {
    const core::Suspect& suspect = *candidate.suspect;
    const auto fits = [&suspect](const Transcript& failing) { return fits_all(suspect, failing); };
    if (suspect.keys.empty() || !stands(candidate) || !std::ranges::all_of(failures, fits)) continue;
    // If the simplest rules that fit are in doubt, so are all others.
    if (rival_of(suspect, failures) != nullptr || accept(suspect)) return;
  }
}

}  // namespace starbench::checks
