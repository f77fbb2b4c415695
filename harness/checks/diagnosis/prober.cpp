#include "harness/checks/diagnosis/prober.hpp"

#include "harness/support/clock.hpp"

namespace starbench::checks {
namespace {

/// Each crash or timeout costs a new process.
constexpr int most_faults = 60;
constexpr std::size_t crashes_to_stop_probing = 12;
constexpr std::size_t near_tie_rounds = 40;
/// A planner that times out on such maps cannot be probed.
constexpr NodeId nodes_of_a_small_map = 256;

}  // namespace

Prober::Prober(const core::PlannedVariant& variant, const Registry& registry, const core::Geometry& geometry,
               std::shared_ptr<const core::TrialGenerator> generator, double seconds)
    : variant_(with_short_timeouts(variant, seconds / 8)),
      runner_(variant_, registry),
      generator_(std::move(generator)),
      seconds_(seconds),
      has_short_timeout_(variant_.timeout_seconds < variant.timeout_seconds) {
  try {
    kit_ = geometry.probe_kit(*next_trial().map->space());
  } catch (const Refusal&) {
    // Its costs cannot be held on generated maps, so nothing can be asked.
    most_nodes_ = 0;
  }
}

core::Trial Prober::next_trial() {
  return generator_->generate(Random(random_.next()), core::TrialGenerator::Size::medium);
}

bool Prober::can_ask() const {
  return !is_out_of_time_ && faults_ < most_faults && most_nodes_ >= nodes_of_a_small_map;
}

bool Prober::ran_out_of_time() const {
  return is_out_of_time_ || (has_short_timeout_ && most_nodes_ > 0 && most_nodes_ < nodes_of_a_small_map);
}

Transcript Prober::ask(const core::Probe& probe) {
  Transcript transcript{probe.space};
  const NodeId nodes = node_count(probe.space->domain());
  is_out_of_time_ = is_out_of_time_ || seconds_spent() >= seconds_;
  if (!can_ask() || nodes > most_nodes_) return transcript;
  const std::int64_t began = now_ns();
  if (runner_.turn_to([&probe] { return probe.space; }, probe.queries)) {
    transcript.guarantee = runner_.guarantee();
    for (const Query query : probe.queries) {
      const core::Verdict verdict = runner_.ask(query);
      transcript.replies.push_back(
          {query, core::path_of(runner_.answer().result), verdict.status, verdict.ok});
      if (verdict.status == core::Status::timeout) most_nodes_ = nodes / 2;
      if (!runner_.answer().fault) continue;
      ++faults_;
      break;
    }
  }
  spent_ns_ += now_ns() - began;
  return transcript;
}

void Prober::keep(core::Probe probe, std::shared_ptr<const core::TestMap> map,
                  std::optional<std::size_t> family) {
  // Failing when the start is the goal is a separate mistake, which would refute every other suspect.
  std::erase_if(probe.queries, core::has_same_ends);
  if (probe.queries.empty()) return;
  if (keeps_to_squares_ && !kit_.is_square(*probe.space)) {
    if (node_count(probe.space->domain()) > 2 * nodes_of_a_small_map) return;
    probe.space = kit_.padded_to_square(*probe.space);
  }
  Transcript transcript = ask(probe);
  transcript.map = std::move(map);
  transcript.family = family ? *family : families_++;
  if (transcript.has(core::Status::crash)) {
    crashes_.push_back({transcript.space, transcript.guarantee, {transcript.replies.back()}});
  }
  std::erase_if(transcript.replies, [](const Reply& reply) { return is_fault(reply.status); });
  for (const auto& edit : discounts_) edit(transcript);
  if (!transcript.replies.empty()) transcripts_.push_back(std::move(transcript));
}

void Prober::probe(core::Probe probe) { keep(std::move(probe), nullptr, std::nullopt); }

void Prober::probe(const core::Trial& trial, std::optional<std::size_t> family) {
  try {
    keep({trial.map->space(), trial.queries}, trial.map, family);
  } catch (const Refusal&) {
    // Extreme costs cannot be held on every map.
  }
}

void Prober::probe_random_maps(int maps) {
  const std::size_t crashes_before = crashes_.size();
  random_maps_ += maps;
  for (; maps > 0 && can_ask() && crashes_.size() - crashes_before < crashes_to_stop_probing; --maps) {
    probe(next_trial());
  }
}

void Prober::probe_near_ties() {
  for (std::size_t round = 0; round < near_tie_rounds && can_ask(); ++round) {
    probe(generator_->near_tie(Random(random_.next()), round));
  }
}

void Prober::discount(std::function<void(Transcript&)> edit) {
  for (Transcript& transcript : transcripts_) edit(transcript);
  std::erase_if(transcripts_, [](const Transcript& transcript) { return transcript.replies.empty(); });
  discounts_.push_back(std::move(edit));
}

void Prober::keep_to_squares() {
  keeps_to_squares_ = true;
  std::erase_if(transcripts_, [this](const Transcript& one) { return !kit_.is_square(*one.space); });
}

}  // namespace starbench::checks
