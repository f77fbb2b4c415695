#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <vector>

#include "algorithms/support/bytes.hpp"
#include "algorithms/support/prefetch.hpp"

namespace starbench {

/// A string of bits that can be read from any position with one load.
class BitString {
 public:
  /// How many bits of a window are certain to be the string's. The rest are its next bits or zeros.
  static constexpr std::int32_t window_size = 57;

  BitString() = default;
  BitString(std::int64_t size, bool value)
      : words_(static_cast<std::size_t>(size / 64 + 2), value ? ~std::uint64_t{0} : 0) {}
  static BitString repeating(std::int64_t size, std::uint64_t word) {
    BitString bits(size, false);
    bits.words_.assign(bits.words_.size(), word);
    return bits;
  }

  std::uint64_t window(std::int64_t first) const { return from_byte(first >> 3) >> (first & 7); }
  /// The 64 bits from 8 x `index`.
  std::uint64_t from_byte(std::int64_t index) const {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(words_.data()) + index, sizeof bits);
    return bits;
  }
  void prefetch(std::int64_t bit) const { prefetch_line(&words_[bit >> 6]); }
  /// The 64 bits from 64 x `index`.
  std::uint64_t word(std::int64_t index) const { return words_[index]; }
  bool operator[](std::int64_t bit) const { return (words_[bit >> 6] >> (bit & 63) & 1) != 0; }

  void flip_if(std::int64_t bit, bool condition) {
    words_[bit >> 6] ^= std::uint64_t{condition} << (bit & 63);
  }
  /// Sets an even bit and the next to the two of `pair`.
  void set_pair(std::int64_t bit, std::uint64_t pair) {
    assert(bit % 2 == 0 && pair < 4);
    std::uint64_t& word = words_[bit >> 6];
    word = (word & ~(std::uint64_t{3} << (bit & 63))) | pair << (bit & 63);
  }
  /// Flips the bits from `first` that are set in `bits`.
  void flip(std::int64_t first, std::uint64_t bits) {
    words_[first >> 6] ^= bits << (first & 63);
    words_[(first >> 6) + 1] ^= bits >> 1 >> (63 - (first & 63));
  }

  std::size_t bytes() const { return bytes_of(words_); }
  friend bool operator==(const BitString&, const BitString&) = default;

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace starbench
