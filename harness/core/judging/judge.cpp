#include "harness/core/judging/judge.hpp"

namespace starbench::core {

Verdict Judge::judge(Query query, const Answer& answer, Guarantee guarantee, Optimum& optimum) {
  if (answer.fault) return {answer.fault->status, false, answer.fault->reason};
  copy_path(answer.result, path_);
  Verdict verdict = verdict_on(space_, query, path_, guarantee, optimum.cost);
  const bool hangs_on_optimum = verdict.cost || verdict.status == Status::missed_path;
  if (verdict.ok || !hangs_on_optimum || optima_.confirm(query, optimum)) return verdict;
  return verdict_on(space_, query, path_, guarantee, optimum.cost);
}

}  // namespace starbench::core
