#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "harness/core/run/block.hpp"

namespace starbench::core {

/// Stops asking a planner that keeps crashing or timing out, for the rest of one map. On each later map it
/// gets one try, until it answers. Each fault counts as some *strikes*, and an answer clears them.
///
/// The rule is applied to the rows in query order, so that they are the same for any number of threads. A
/// thread that runs ahead may have asked a few queries too many; those answers are dropped.
class GivingUp {
 public:
  static constexpr int most_strikes = 10;

  /// A fault in preparing a map costs more time than one on a query, so it gets fewer tries, and a timeout
  /// there only one.
  static constexpr int strikes_for(const Fault& fault) {
    return !fault.in_preparing ? 1 : fault.status == Status::timeout ? most_strikes : 4;
  }

  /// The experiment must outlive it.
  explicit GivingUp(const Experiment& experiment)
      : experiment_(experiment), strikes_(experiment.variants.size()) {}

  /// The fewest strikes that the variant can have when the block begins. Safe from any thread.
  int strikes_before(const Block& block, std::size_t variant);

  /// Takes every block, in order, and makes `not-run` of the rows that should not have been asked.
  void apply(FinishedBlock& block);

 private:
  int strikes_on(const Instance& instance, std::size_t variant) const;

  const Experiment& experiment_;
  std::mutex mutex_;
  std::uint64_t queries_seen_ = 0;
  std::string map_;
  /// By variant, since its last answer.
  std::vector<int> strikes_;
};

}  // namespace starbench::core
