#pragma once

#include "harness/core/run/block_judge.hpp"
#include "harness/core/run/session_set.hpp"

namespace starbench::core {

/// Puts blocks of queries to the variants, on one thread, and has a BlockJudge make rows of their answers.
/// A repetition is a pass over the whole block by a new planner. Variants take turns pass by pass, so that
/// all meet the same machine, and each warms up first, so that none gains or loses by what ran before it.
class Worker {
 public:
  /// `shared` must outlive it.
  explicit Worker(SharedState& shared);

  FinishedBlock run(const Block& block);

 private:
  void run_passes();
  /// Gives the pass its planner, prepared and warmed up.
  Session& begin_pass(Pass pass);
  bool is_due(Pass pass, std::size_t query) const;
  void run_pass(Pass pass);
  /// Gives the queries after that one's episode back to the schedule.
  void shorten_block(std::size_t last_query, Pass pass);

  SharedState& shared_;
  const Experiment& experiment_;
  SessionSet sessions_;
  BlockJudge judge_;
  /// It moves on with each block, so that no variant always goes first.
  std::size_t first_variant_ = 0;
  Answer answer_;

  // Of the block in hand.
  /// The variants that have had a pass over it.
  std::vector<std::size_t> asked_;
  std::int64_t began_ns_ = 0;
  /// Spent on each variant's first preparation of the map, which later blocks will not need.
  std::int64_t preparing_ns_ = 0;
  /// See `FinishedBlock::overhead_seconds`.
  std::int64_t overhead_ns_ = 0;
};

}  // namespace starbench::core
