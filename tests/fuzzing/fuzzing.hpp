#pragma once

#include <cstdlib>

#include "algorithms/domain/types.hpp"
#include "harness/support/errors.hpp"

namespace starbench {

/// A parser may refuse its input. Any other exception, or a crash, is a finding.
template <class Work>
void allowing_refusal(Work work) {
  try {
    work();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  } catch (const Refusal&) {     // NOLINT(bugprone-empty-catch)
  }
}

inline void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace starbench
