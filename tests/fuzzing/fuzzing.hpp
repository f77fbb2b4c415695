#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "algorithms/domain/types.hpp"
#include "harness/support/errors.hpp"

namespace starbench {

/// Each target defines this.
void try_input(std::string_view bytes);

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

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size) {  // NOLINT(misc-definitions-in-headers)
  starbench::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
