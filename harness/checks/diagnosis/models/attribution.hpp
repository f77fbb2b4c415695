#pragma once

#include "harness/checks/diagnosis/models/hypothesis_tester.hpp"
#include "harness/checks/diagnosis/proved_causes.hpp"

namespace starbench::checks {

/// Says which of a proved hypothesis's mistakes lie behind a failure: the fewest with which a model repeats
/// it.
class Attribution {
 public:
  /// `causes` are by mistake, for those that are to be named. `mistakes` and `kit` must outlive it.
  Attribution(const Hypothesis& hypothesis, std::map<std::size_t, core::Cause> causes,
              std::span<const Mistake> mistakes, const core::ProbeKit& kit);

  std::vector<core::Cause> operator()(const Failure& failure);

 private:
  bool repeats(const Hypothesis& hypothesis, const Failure& failure);
  std::vector<core::Cause> causes_of(const Hypothesis& hypothesis) const;

  /// Each subset of the hypothesis's mistakes, the fewest first.
  std::vector<Hypothesis> parts_;
  std::map<std::size_t, core::Cause> causes_;
  std::span<const Mistake> mistakes_;
  const core::ProbeKit* kit_;

  // Failures come map by map, so these are of the last one.
  std::shared_ptr<const core::Space> space_;
  std::map<std::vector<const core::Suspect*>, std::shared_ptr<SeenMap>> seen_;
  std::uint64_t nodes_searched_ = 0;
  std::uint64_t tried_ = 0;
  std::uint64_t repeated_ = 0;
};

}  // namespace starbench::checks
