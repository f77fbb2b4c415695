#include "harness/checks/diagnosis/evidence.hpp"

#include <algorithm>

#include "harness/checks/diagnosis/untimed_runner.hpp"

namespace starbench::checks {
namespace {

constexpr std::int64_t witnesses_to_prove = 6;

/// Whether the path that is optimal for the rival is wrong for the suspect.
bool disagree(Query query, Guarantee guarantee, Rereading& suspect, Rereading& rival) {
  return !suspect.verdict_on(query, rival.optimal_path(query), guarantee).ok;
}

/// Whether the reply, which fits the suspect, speaks against the rival.
bool is_witness(const Reply& reply, Guarantee guarantee, Rereading& suspect, Rereading& rival) {
  if (!suspect.has_ends(reply.query)) return false;
  const core::Verdict against = rival.verdict_on(reply.query, reply.path, guarantee);
  if (against.status != core::Status::suboptimal) return !against.ok;
  // A path that need not be optimal can come within its bound under any dearer costs. And a tie proves
  // nothing: a search that stops too early takes two straight steps for one diagonal, as if that cost 2.
  return !against.ok && guarantee.is_optimal() && disagree(reply.query, guarantee, suspect, rival);
}

std::int64_t count_witnesses(const Transcript& transcript, const core::Suspect& suspect,
                             const core::Suspect& rival) {
  Rereading as_suspect(suspect, transcript);
  Rereading as_rival(rival, transcript);
  return std::ranges::count_if(transcript.replies, [&](const Reply& reply) {
    return is_witness(reply, transcript.guarantee, as_suspect, as_rival);
  });
}

}  // namespace

std::vector<Query> Transcript::queries() const {
  std::vector<Query> all(replies.size());
  std::ranges::transform(replies, all.begin(), &Reply::query);
  return all;
}

bool Transcript::has(core::Status status) const {
  return std::ranges::count(replies, status, &Reply::status) > 0;
}

bool Transcript::has_failure() const { return !std::ranges::all_of(replies, &Reply::ok); }

Rereading::Rereading(const core::Suspect& suspect, std::shared_ptr<const core::Space> space,
                     std::vector<Query> queries)
    : suspect_(suspect), queries_(std::move(queries)) {
  try {
    space_ = suspect.reread ? suspect.reread(std::move(space)) : std::move(space);
    std::erase_if(queries_, [this](Query query) { return !has_ends(query); });
  } catch (const Refusal&) {
    // Other costs can overflow where the map's own do not.
    space_ = nullptr;
  }
}

core::OptimumFinder& Rereading::finder() {
  return finder_ ? *finder_ : finder_.emplace(optima_.emplace(*space_, queries_, oracle_for(queries_)));
}

core::Verdict Rereading::verdict_on(Query query, const core::Path& path, Guarantee guarantee) {
  // Anything may come of an end that it takes for a wall.
  if (space_ && !has_ends(query)) return {core::Status::invalid_query};
  // Most suspects fall at an illegal path, which needs no oracle.
  if (!space_ || (!path.empty() && !allows(query, path))) {
    return {core::Status::invalid_path, false};
  }
  return core::verdict_on(*space_, query, path, guarantee, finder().find(query).cost);
}

bool Rereading::fits(const Reply& reply, Guarantee guarantee) {
  if (!suspect_.symptom) return verdict_on(reply.query, reply.path, guarantee).ok;
  const bool may_show_it = reply.status == core::Status::invalid_path ||
                           (suspect_.can_look_legal && reply.status == core::Status::suboptimal);
  return space_ && may_show_it && !reply.path.empty() && suspect_.symptom(*space_, reply.query, reply.path);
}

bool fits_all(const core::Suspect& suspect, const Transcript& transcript) {
  if (suspect.symptom && !transcript.has(core::Status::invalid_path)) return true;
  Rereading rereading(suspect, transcript);
  return std::ranges::all_of(transcript.replies, [&](const Reply& reply) {
    return (suspect.symptom && reply.status != core::Status::invalid_path) ||
           rereading.fits(reply, transcript.guarantee);
  });
}

bool tells_apart(const core::Suspect& suspect, const core::Suspect& rival,
                 const std::deque<Transcript>& probes, std::span<const Transcript> failures) {
  std::int64_t witnesses = 0;
  // The replies on one small map are not independent, so each map counts once.
  for (const Transcript& probe : probes) {
    if (count_witnesses(probe, suspect, rival) > 0 && ++witnesses == witnesses_to_prove) return true;
  }
  for (const Transcript& failing : failures) witnesses += count_witnesses(failing, suspect, rival);
  return witnesses >= witnesses_to_prove;
}

bool could_tell_apart(const core::Suspect& suspect, const core::Suspect& rival, const core::Probe& probe) {
  Rereading as_suspect(suspect, probe.space, probe.queries);
  Rereading as_rival(rival, probe.space, probe.queries);
  return std::ranges::any_of(probe.queries, [&](Query query) {
    return disagree(query, Guarantee::optimal(), as_suspect, as_rival);
  });
}

}  // namespace starbench::checks
