#pragma once

#include "harness/core/answer.hpp"
#include "harness/core/judging/optima.hpp"
#include "harness/core/judging/verdict.hpp"

namespace starbench::core {

/// Judges answers on one space, for one thread. Every command's verdicts come from here.
class Judge {
 public:
  /// `optima` must outlive it.
  explicit Judge(Optima& optima) : space_(optima.space()), optima_(optima) {}

  const Space& space() const { return space_; }
  OptimumFinder& optima() { return optima_; }

  /// Before an answer fails for its cost or for missing a path, plain Dijkstra confirms or corrects
  /// `optimum`. So a fault in the cache or the fast oracle is never blamed on a planner.
  Verdict judge(Query query, const Answer& answer, Guarantee guarantee, Optimum& optimum);

 private:
  const Space& space_;
  OptimumFinder optima_;
  Path path_;
};

}  // namespace starbench::core
