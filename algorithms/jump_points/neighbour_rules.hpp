#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "algorithms/domain/rules.hpp"
#include "algorithms/domain/types.hpp"
#include "algorithms/jump_points/tile.hpp"

namespace starbench::jump_points {

/// An index into `steps`, clockwise from the east, so the odd ones are diagonal.
using Heading = std::uint32_t;
/// Bit k stands for heading k.
using Headings = std::uint32_t;

inline constexpr std::array<Point, 8> steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
inline constexpr Heading east = 0, south = 2, west = 4, north = 6;
/// How the start is arrived at: nothing is pruned there.
inline constexpr Heading no_heading = 8;

constexpr Headings only(Heading heading) { return 1U << heading; }
constexpr bool holds(Headings headings, Heading heading) { return (headings >> heading & 1) != 0; }
constexpr Heading first_of(Headings headings) { return std::countr_zero(headings); }
constexpr Heading turned(Heading heading, std::int32_t eighths) { return (heading + eighths) % 8; }

/// The heading with the signs of `dx` and `dy`.
constexpr Heading heading_of(std::int32_t dx, std::int32_t dy) {
  constexpr std::array<std::uint8_t, 9> by_signs{5, north, 7, west, no_heading, east, 3, south, 1};
  return by_signs[4 + 3 * ((dy > 0) - (dy < 0)) + (dx > 0) - (dx < 0)];
}

/// Those under which this bit of a tile is set.
constexpr Headings headings_of(const CellsByHeading& cells, std::int32_t bit) {
  Headings found = 0;
  for (Heading heading = 0; heading < cells.size(); ++heading)
    found |= (cells[heading] >> bit & 1) << heading;
  return found;
}

/// The open cells of a 3x3 block, row by row from bit 0.
using Block = std::uint32_t;

/// A sweep with its branches, which fill a quadrant, or with 4 moves a half plane. The straight runs from a
/// jump point count as the branches at step 0 of a sweep, so most jump points are left by one fan alone.
struct Fan {
  /// From bit 0: whether the left and the right run at step 0 are followed, the sweep's heading, and a 1.
  std::uint32_t code;

  static Fan of(Heading sweep, bool left, bool right) { return {1U << 5 | sweep << 2 | right << 1 | left}; }
  Heading sweep() const { return code >> 2 & 7; }
  std::uint32_t first_runs() const { return code & 3; }
};
/// Up to four, a byte each.
using Fans = std::uint32_t;

/// Which steps out of a cell can continue a canonical path. Among paths of equal cost the canonical one
/// *sweeps* as early as it can, then *branches* off in a straight run. The diagonals sweep, or with 4 moves
/// east and west do.
struct NeighbourRules {
  Headings sweeps = 0;
  /// A sweep's two branches are this many eighths of a turn to either side of it.
  std::int32_t branch_angle = 0;
  /// By the heading of arrival and the block around a jump point: the legal steps that are not pruned.
  std::array<std::array<Fans, 512>, 9> followed{};

  /// On this arrival, a wall at that neighbour keeps the previous cell from getting where `step` leads as
  /// cheaply by another way. If the step is legal it is then *forced*, and the cell is a jump point.
  struct Forcing {
    Heading arrival;
    Heading wall;
    Heading step;
  };
  std::vector<Forcing> forcings;
  std::uint8_t sides_needed = 0;

  /// By heading, the cells of a tile that may step that way, given those whose neighbour that way is open.
  CellsByHeading legal_steps(const CellsByHeading& open) const {
    CellsByHeading legal = open;
    for (Heading diagonal = 1; diagonal < steps.size(); diagonal += 2) {
      const TileCells left = open[turned(diagonal, -1)];
      const TileCells right = open[turned(diagonal, 1)];
      legal[diagonal] &= std::array<TileCells, 4>{~TileCells{0}, left | right, left & right, 0}[sides_needed];
    }
    return legal;
  }

  /// None, unless `heading` sweeps.
  Headings branches(Heading heading) const {
    if (!holds(sweeps, heading)) return 0;
    return only(turned(heading, -branch_angle)) | only(turned(heading, branch_angle));
  }

  static const NeighbourRules& of(Moves moves);
};

}  // namespace starbench::jump_points
