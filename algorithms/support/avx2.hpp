#pragma once

#include <type_traits>

namespace starbench {

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void compiled_for_avx2(Work work) {
  work(std::true_type());
}
#endif

/// The build is portable, so vector code is chosen while the program runs. Calls `work(std::true_type())`,
/// compiled for AVX2, if the processor has that. Otherwise `work(std::false_type())`.
template <class Work>
void with_avx2(Work work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return compiled_for_avx2(work);
#endif
  work(std::false_type());
}

}  // namespace starbench
