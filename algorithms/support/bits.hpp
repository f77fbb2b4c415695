#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace starbench {

/// std::popcount is a library call in a portable x86-64 build.
inline constexpr auto bits_in_byte = [] {
  std::array<std::uint8_t, 256> counts{};
  for (unsigned byte = 0; byte < counts.size(); ++byte) counts[byte] = std::popcount(byte);
  return counts;
}();

}  // namespace starbench
