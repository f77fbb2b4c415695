#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "algorithms/any_angle/plane/walls.hpp"
#include "algorithms/support/bytes.hpp"
#include "algorithms/support/wide.hpp"

namespace starbench::any_angle {

/// The vertices that Theta* searches, and the legal steps from each to its eight neighbours.
///
/// They are the cells' corners, where shortest paths turn, whichever point of a cell a query means. Pinches
/// are left out. Only with terrain and queries between centres are they the centres, so that every path of
/// cells is among those searched.
class Lattice {
 public:
  /// In half cells, in the order of the bits of `steps`.
  static constexpr std::array<Spot, 8> headings{
      {{-2, -2}, {0, -2}, {2, -2}, {-2, 0}, {2, 0}, {-2, 2}, {0, 2}, {2, 2}}};
  /// The headings less than 45 degrees from `line`, as bits: the two that it lies between, or the one that it
  /// follows. The signs of x, y, x + y and x - y give the line's octant. Each sign rules out the headings
  /// that need the other sign.
  static unsigned flanks(Spot line) {
    const auto sign = [](std::int32_t sum, unsigned positive, unsigned negative) {
      return (static_cast<unsigned>(-sum >> 31) | ~positive) & (static_cast<unsigned>(sum >> 31) | ~negative);
    };
    return 0xff & sign(line.x, 0b1000'0100, 0b0010'0001) & sign(line.y, 0b1010'0000, 0b0000'0101) &
           sign(line.x + line.y, 0b0101'0000, 0b0000'1010) & sign(line.x - line.y, 0b0001'0010, 0b0100'1000);
  }

  Lattice(const Plane& plane, const Walls& walls);

  /// Includes a margin, so that every vertex has eight neighbours to read.
  NodeId size() const { return static_cast<NodeId>(steps_.size()); }
  NodeId vertex(Spot spot) const {
    return static_cast<NodeId>(((spot.y >> 1) + 1) * stride_ + (spot.x >> 1) + 1);
  }
  Spot spot(NodeId vertex) const {
    const auto y = static_cast<std::int32_t>(multiply_high(vertex - 1, per_stride_));
    return {2 * (static_cast<std::int32_t>(vertex - 1) - y * stride_) + offset_, 2 * (y - 1) + offset_};
  }
  NodeId neighbour(NodeId vertex, unsigned heading) const { return vertex + to_neighbour_[heading]; }
  /// No bits where there is no vertex.
  std::uint8_t steps(NodeId vertex) const { return steps_[vertex]; }
  bool has_vertex(Spot spot) const { return (spot.x & 1) == offset_ && steps(vertex(spot)) != 0; }

  std::size_t bytes() const { return bytes_of(steps_); }

 private:
  void join_corners(const Grid& grid, const Walls& walls);
  void join_centres(const Grid& grid, const Walls& walls);

  std::int32_t offset_;
  std::int32_t stride_;
  /// 2^64 / stride, rounded up.
  std::uint64_t per_stride_;
  std::array<std::int32_t, 8> to_neighbour_{};
  std::vector<std::uint8_t> steps_;
};

}  // namespace starbench::any_angle
