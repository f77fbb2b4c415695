#pragma once

#include <cstdint>

namespace starbench {

using Unsigned128 = __uint128_t;

/// The upper half of a 128-bit product.
constexpr std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint64_t>(Unsigned128{a} * b >> 64);
}

}  // namespace starbench
