#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <string_view>

namespace starbench {

enum class Moves : std::uint8_t {
  four,
  eight,          ///< A diagonal step needs both side cells open.
  eight_cut_one,  ///< It needs one.
  eight_cut_any,  ///< It needs neither.
};

inline constexpr std::array all_moves{Moves::four, Moves::eight, Moves::eight_cut_one, Moves::eight_cut_any};

constexpr std::string_view name_of(Moves moves) {
  constexpr std::array<std::string_view, 4> names{"4", "8", "8-cut-one", "8-cut-any"};
  return names[static_cast<std::size_t>(moves)];
}

/// How many of its two side cells a diagonal step needs open.
constexpr std::uint8_t open_sides_needed(Moves moves) {
  constexpr std::array<std::uint8_t, 4> sides{3, 2, 1, 0};
  return sides[static_cast<std::size_t>(moves)];
}

/// How one may move on a grid, with the lengths of steps as users write them.
struct Rules {
  Moves moves = Moves::eight;
  double straight = 1;
  double diagonal = std::numbers::sqrt2;

  bool octile() const { return straight == 1 && diagonal == std::numbers::sqrt2; }
  friend bool operator==(const Rules&, const Rules&) = default;
};

}  // namespace starbench
