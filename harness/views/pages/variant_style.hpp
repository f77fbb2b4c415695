#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace starbench::views {

/// How a variant looks in every figure and page.
struct VariantStyle {
  std::string_view colour;
  /// The same shape twice: as matplotlib names it, and as a character.
  std::string_view marker;
  std::string_view glyph;
};

/// Okabe and Ito's colour-blind-safe palette, with Tol's wine for its yellow, which is faint on white.
inline constexpr std::array<std::string_view, 8> variant_colours{"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                                                 "#cc79a7", "#56b4e9", "#333333", "#882255"};

/// By the variant's index in its suite. With 8 colours and 7 shapes, no pair repeats before the 57th.
constexpr VariantStyle style_of(std::size_t variant) {
  constexpr std::array<std::string_view, 7> markers{"o", "s", "^", "D", "v", "P", "*"};
  constexpr std::array<std::string_view, 7> glyphs{"●", "■", "▲", "◆", "▼", "✚", "★"};
  return {variant_colours[variant % variant_colours.size()], markers[variant % markers.size()],
          glyphs[variant % glyphs.size()]};
}

}  // namespace starbench::views
