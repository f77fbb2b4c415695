#include "harness/checks/diagnosis/cause_finder.hpp"

#include <algorithm>

#include "harness/checks/diagnosis/experiments.hpp"
#include "harness/checks/diagnosis/models/search_causes.hpp"

namespace starbench::checks {
namespace {

constexpr int maps_at_first = 100;

/// The size of the largest map on which it gave up, or 0.
NodeId largest_map_given_up(const Prober& prober) {
  NodeId largest = 0;
  const auto look_through = [&largest](const auto& transcripts) {
    for (const Transcript& one : transcripts) {
      if (std::ranges::any_of(one.replies, gave_up))
        largest = std::max(largest, node_count(one.space->domain()));
    }
  };
  look_through(prober.transcripts());
  look_through(prober.crashes());
  return largest;
}

/// Puts the path that was meant in place of each that shows the symptom, or else drops the reply.
void discount_symptom(const core::Suspect& suspect, Transcript& transcript) {
  Rereading as_it_is(suspect, transcript);
  std::vector<Reply> replies;
  for (Reply& reply : transcript.replies) {
    if (!as_it_is.fits(reply, transcript.guarantee)) {
      replies.push_back(std::move(reply));
    } else if (suspect.mend) {
      core::Path path = suspect.mend(reply.query, std::move(reply.path));
      const core::Verdict verdict = as_it_is.verdict_on(reply.query, path, transcript.guarantee);
      replies.push_back({reply.query, std::move(path), verdict.status, verdict.ok});
    }
  }
  transcript.replies = std::move(replies);
}

/// Drops the replies that say nothing of how the planner reads the map or searches it: those in which it gave
/// up, and those whose path is illegal however the map is read.
void discount_lost_paths(std::span<const core::Suspect> suspects, Transcript& transcript) {
  std::erase_if(transcript.replies, [&](const Reply& reply) {
    if (gave_up(reply)) return true;
    const auto makes_it_legal = [&](const core::Suspect& suspect) {
      // Only one key, the move rule, decides what is legal, so combinations of keys add nothing.
      return suspect.reread && suspect.keys.size() <= 1 &&
             Rereading(suspect, transcript.space, {}).allows(reply.query, reply.path);
    };
    return reply.status == core::Status::invalid_path && std::ranges::none_of(suspects, makes_it_legal);
  });
}

std::size_t count_replies(const Prober& prober) {
  std::size_t replies = 0;
  for (const Transcript& transcript : prober.transcripts()) replies += transcript.replies.size();
  return replies;
}

/// Adds a sentence to the evidence of each cause.
ProvedCauses with_caveat(ProvedCauses proved, const std::string& caveat) {
  const auto amended = [caveat](std::vector<core::Cause> causes) {
    for (core::Cause& cause : causes) cause.evidence += " " + caveat;
    return causes;
  };
  return {amended(std::move(proved.causes)),
          [amended, behind = std::move(proved.behind)](const Failure& failure) {
            return amended(behind(failure));
          }};
}

}  // namespace

CauseFinder::CauseFinder(const core::PlannedVariant& variant, const Registry& registry,
                         const core::Geometry& geometry,
                         std::shared_ptr<const core::TrialGenerator> generator, double seconds)
    : suspects_(geometry.suspects()), prober_(variant, registry, geometry, std::move(generator), seconds) {
  prober_.probe_random_maps(maps_at_first);
  record(test_same_ends(prober_));
  if (std::optional<ProvedCauses> proved = test_width_and_height(prober_)) {
    last_resorts_.push_back(std::move(*proved));
    prober_.probe_random_maps(maps_at_first);
  }
  prober_.probe_near_ties();
  look_for_limit(largest_map_given_up(prober_));
  look_at_rules();
  if (prober_.has_failure()) look_inside(nullptr);
  if (!knows_search_) look_past_lost_paths();
  prober_.rest();
}

bool CauseFinder::record(std::optional<ProvedCauses> proved) {
  if (proved) proved_.push_back(std::move(*proved));
  return proved.has_value();
}

void CauseFinder::look_for_limit(NodeId most_nodes) {
  if (most_nodes <= nodes_tested_) return;
  // Twice as many, so that maps which grow a little at a time do not each bring a test.
  nodes_tested_ = 2 * most_nodes;
  if (!record(test_node_limit(prober_, most_nodes))) return;
  nodes_tested_ = std::numeric_limits<NodeId>::max();
  rules_.emplace(prober_, suspects_);
}

void CauseFinder::look_at_rules() {
  if (!prober_.transcripts().empty()) {
    mistakes_ = search_mistakes(suspects_, prober_.kit(), prober_.transcripts().front().guarantee);
  }
  misreading_ = rules_.emplace(prober_, suspects_).misreading();
  if (const core::Suspect* symptom = misreading_ == nullptr ? rules_->symptom() : nullptr) {
    // A path that is legal under other rules is evidence for a model search, which may say more.
    if (symptom->reread) return last_resorts_.push_back(rules_->proved(*symptom));
    record(rules_->proved(*symptom));
    prober_.discount([symptom](Transcript& transcript) { discount_symptom(*symptom, transcript); });
    misreading_ = rules_.emplace(prober_, suspects_).misreading();
  }
  if (misreading_ == nullptr) return;
  knows_search_ = true;
  record(rules_->proved(*misreading_, rounding_that_fits(prober_, mistakes_)));
}

void CauseFinder::look_inside(const Failure* lead) {
  knows_search_ = knows_search_ || record(test_search(prober_, mistakes_, lead));
}

void CauseFinder::look_past_lost_paths() {
  const std::size_t replies = count_replies(prober_);
  prober_.discount([this](Transcript& transcript) { discount_lost_paths(suspects_, transcript); });
  if (count_replies(prober_) == replies) return;
  rules_.emplace(prober_, suspects_);
  if (!prober_.has_failure()) return;

  misreading_ = rules_->misreading();
  const std::optional<ProvedCauses> proved =
      misreading_ == nullptr ? test_search(prober_, mistakes_, nullptr)
                             : rules_->proved(*misreading_, rounding_that_fits(prober_, mistakes_),
                                              RuleCauseFinder::Share::part);
  if (!proved) return;
  knows_search_ = true;
  record(with_caveat(*proved,
                     "That leaves out the probes on which it gave no usable path, for some other reason."));
}

std::vector<core::Cause> CauseFinder::causes_of(const Failure& failure) const {
  for (const std::vector<ProvedCauses>* list : {&proved_, &last_resorts_}) {
    for (const ProvedCauses& proved : *list) {
      if (std::vector<core::Cause> causes = proved.behind(failure); !causes.empty()) return causes;
    }
  }
  return {};
}

std::vector<core::Cause> CauseFinder::investigate(const Failure& failure) {
  if (std::vector<core::Cause> causes = causes_of(failure); !causes.empty()) return causes;
  const std::size_t known = proved_.size();
  if (gave_up(failure.reply)) look_for_limit(node_count(failure.space->domain()));
  const auto wrong_maps = std::ranges::count_if(prober_.transcripts(), &Transcript::has_failure);
  // With plenty of wrong answers already, one more will not change the outcome.
  if (failure.reply.status == core::Status::suboptimal && wrong_maps < 20 && leads_left_-- > 0)
    look_inside(&failure);
  prober_.rest();
  return proved_.size() > known ? causes_of(failure) : std::vector<core::Cause>();
}

std::vector<core::Cause> CauseFinder::causes() const {
  std::vector<core::Cause> all;
  for (const ProvedCauses& proved : proved_)
    all.insert(all.end(), proved.causes.begin(), proved.causes.end());
  for (const ProvedCauses& proved : last_resorts_) {
    const core::Cause& cause = proved.causes.front();
    const bool is_outdone =
        cause.name == "other-moves" && std::ranges::count(all, "other-rules", &core::Cause::name) > 0;
    if (!is_outdone) all.push_back(cause);
  }
  return all;
}

}  // namespace starbench::checks
