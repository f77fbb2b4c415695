#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/domain/grid.hpp"
#include "harness/support/parsing/limits.hpp"
#include "harness/support/parsing/lines.hpp"

namespace starbench::input {

/// What each letter of a map stands for: MovingAI's meanings, and a suite's `terrain` over them.
class Terrain {
 public:
  /// Tiles other than these are a Grid's cell values.
  static constexpr std::uint8_t water = 254;
  static constexpr std::uint8_t undefined = 255;

  /// A printable ASCII letter's multiplier, or nothing if it is blocked.
  using Meanings = std::map<char, std::optional<double>>;
  /// A meaning covers both cases of its letter, unless each has its own.
  explicit Terrain(const Meanings& meanings = {});

  std::uint8_t tile(char letter) const { return tiles_[static_cast<unsigned char>(letter)]; }
  const std::vector<double>& multipliers() const { return multipliers_; }
  friend bool operator==(const Terrain&, const Terrain&) = default;

 private:
  std::array<std::uint8_t, 256> tiles_{};
  std::vector<double> multipliers_{1.0};
};

/// A map's tiles row by row, before it has rules.
struct Tiles {
  /// Where a letter stands, in either case.
  struct Mark {
    /// How often it stands there. Counting stops once it is known to be more than one.
    int count = 0;
    Point place{};

    void look_in(std::string_view row, std::int32_t y, std::string_view both_cases);
    std::optional<Point> only() const { return count == 1 ? std::optional(place) : std::nullopt; }
  };

  GridSize size;
  std::vector<std::uint8_t> cells;
  /// The letters S and G.
  Mark start;
  Mark goal;

  /// Throws InputError for a letter with no meaning.
  void append_row(std::string_view letters, const Terrain& terrain, const Location& where);
  /// Appends the rest of `lines`, for a map whose size is that of its rows.
  void append_rows(Lines& lines, const Terrain& terrain);
  /// Cell (x, y) of the result is cell (x w / W, y h / H) of this, rounded down.
  Tiles scaled_to(GridSize target) const;
  /// Blocks the water, and gives it as the open cells of a map of its own. Empty if there is none.
  std::vector<std::uint8_t> take_water();
};

/// `.` for an open cell and `@` for a blocked one. Multipliers are left out.
std::vector<std::string> rows_of(const Grid& grid);

}  // namespace starbench::input
