#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/fuzz/examiner.hpp"
#include "harness/fuzz/scene_maker.hpp"

namespace starbench {

/// The wrong answers of one status, in a sample taken after the first.
struct FailureKind {
  Status status;
  int count = 0;
  /// Empty unless one mistake explains them.
  std::string cause;
};

struct Counterexample {
  enum class Shrinking : std::uint8_t { complete, out_of_time, unrepeatable };

  WrongAnswer wrong;
  Shrinking shrinking = Shrinking::complete;
  /// Of `wrong`; empty if the evidence shows none.
  std::string cause;
  std::vector<FailureKind> other_kinds;
};

struct FuzzOutcome {
  /// Up to the first wrong answer.
  Examiner::Tally tally;
  std::int64_t time_ns = 0;
  std::optional<Counterexample> counterexample;
};

/// When to stop looking. Shrinking comes on top.
struct FuzzBudget {
  double seconds;
  std::uint64_t cases;
};

FuzzOutcome fuzz_variant(const PlannedVariant& variant, const Registry& registry, const SceneMaker& scenes,
                         FuzzBudget budget);

}  // namespace starbench
