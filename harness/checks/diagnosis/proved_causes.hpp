#pragma once

#include <functional>

#include "harness/checks/diagnosis/evidence.hpp"
#include "harness/core/cause.hpp"

namespace starbench::checks {

/// A failing answer whose cause is wanted.
struct Failure {
  std::shared_ptr<const core::Space> space;
  Guarantee guarantee;
  Reply reply;
  /// All whose failures on this map may follow.
  std::span<const Query> queries;
};

/// What one experiment has shown of a planner.
struct ProvedCauses {
  std::vector<core::Cause> causes;
  /// Those of `causes` that account for a failure.
  std::function<std::vector<core::Cause>(const Failure&)> behind;

  static ProvedCauses of(const core::Cause& cause, std::function<bool(const Failure&)> fits) {
    return {{cause}, [cause, fits = std::move(fits)](const Failure& failure) {
              return fits(failure) ? std::vector{cause} : std::vector<core::Cause>();
            }};
  }
};

/// The causes as one sentence.
inline std::string joined_texts(std::span<const core::Cause> causes) {
  std::string text;
  for (const core::Cause& cause : causes) text += (text.empty() ? "" : "; and ") + cause.text;
  return text;
}

/// One cause for two explanations that no probe tells apart.
inline core::Cause either(const core::Cause& one, const core::Cause& other) {
  return {.name = one.name + "|" + other.name,
          .text = "either " + one.text + "; or " + other.text,
          .evidence = one.evidence + " No probe told the two apart.",
          .fix = "For the first: " + one.fix + " For the second: " + other.fix};
}

}  // namespace starbench::checks
