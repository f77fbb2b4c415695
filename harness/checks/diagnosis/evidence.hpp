#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "harness/core/judging/optima.hpp"
#include "harness/core/judging/verdict.hpp"
#include "harness/core/space/testing/probe_kit.hpp"
#include "harness/core/space/testing/suspect.hpp"
#include "harness/core/space/testing/trial.hpp"

namespace starbench::checks {

constexpr bool is_fault(core::Status status) {
  return status == core::Status::crash || status == core::Status::timeout;
}

struct Reply {
  Query query;
  core::Path path;
  core::Status status = core::Status::optimal;
  bool ok = true;
};

/// A planner's replies on one map.
struct Transcript {
  std::shared_ptr<const core::Space> space;
  Guarantee guarantee;
  std::vector<Reply> replies;
  /// If the space was generated.
  std::shared_ptr<const core::TestMap> map;
  /// A map and its mutants share this number, and count as one piece of evidence, since they are so alike.
  std::size_t family = 0;

  std::vector<Query> queries() const;
  bool has(core::Status status) const;
  bool has_failure() const;
};

/// One map as a suspect sees it. The suspect must outlive it.
class Rereading {
 public:
  /// `queries` are those that may be judged.
  Rereading(const core::Suspect& suspect, std::shared_ptr<const core::Space> space,
            std::vector<Query> queries);
  Rereading(const core::Suspect& suspect, const Transcript& transcript)
      : Rereading(suspect, transcript.space, transcript.queries()) {}

  /// Whether the suspect's mistake could lead to the reply.
  bool fits(const Reply& reply, Guarantee guarantee);
  /// Whether the path is legal on this map.
  bool allows(Query query, const core::Path& path) const {
    return has_ends(query) && core::is_legal(*space_, query, path);
  }
  /// Every path is invalid on a map that cannot be reread.
  core::Verdict verdict_on(Query query, const core::Path& path, Guarantee guarantee);
  core::Path optimal_path(Query query) {
    return has_ends(query) ? finder().optimal_path(query) : core::Path();
  }
  bool has_ends(Query query) const {
    return space_ && space_->is_open(query.start) && space_->is_open(query.goal);
  }

 private:
  core::OptimumFinder& finder();

  const core::Suspect& suspect_;
  std::shared_ptr<const core::Space> space_;
  std::vector<Query> queries_;
  std::optional<core::Optima> optima_;
  std::optional<core::OptimumFinder> finder_;
};

/// Whether no reply speaks against the suspect. A symptom says nothing of legal paths.
bool fits_all(const core::Suspect& suspect, const Transcript& transcript);

/// Whether so many replies are right as `suspect` sees the maps, and wrong as `rival` does, that it cannot be
/// luck. All must fit `suspect`. `probes` are on unrelated maps, and `failures` on the suite's own.
bool tells_apart(const core::Suspect& suspect, const core::Suspect& rival,
                 const std::deque<Transcript>& probes, std::span<const Transcript> failures);

/// Whether a planner must answer one of the queries differently if `suspect` is right than if `rival` is.
bool could_tell_apart(const core::Suspect& suspect, const core::Suspect& rival, const core::Probe& probe);

}  // namespace starbench::checks
