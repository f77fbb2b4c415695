#pragma once

#include <atomic>
#include <mutex>

#include "harness/core/judging/claimed_times.hpp"
#include "harness/core/run/giving_up.hpp"
#include "harness/core/run/options.hpp"

namespace starbench::core {

/// What the workers of one run have in common. The experiment and the options must outlive it.
struct SharedState {
  SharedState(const Experiment& its_experiment, const RunOptions& its_options)
      : experiment(its_experiment),
        options(its_options),
        giving_up(experiment),
        retries(experiment.variants.size()),
        claims(experiment.variants.size()) {}

  const Experiment& experiment;
  const RunOptions& options;
  GivingUp giving_up;
  /// By variant, how many of its failures have come up for a second try on a new planner.
  std::vector<std::atomic<std::uint64_t>> retries;
  std::mutex claims_mutex;
  /// By variant.
  std::vector<ClaimedTimes> claims;
};

}  // namespace starbench::core
