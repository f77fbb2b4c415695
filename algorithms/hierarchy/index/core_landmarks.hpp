#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/hierarchy/index/upward_graph.hpp"
#include "algorithms/support/bytes.hpp"
#include "algorithms/support/prefetch.hpp"

namespace starbench::hierarchy {

/// Lower bounds on distances within a core: a top that was left uncontracted. They are those of ALT (Goldberg
/// and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
///
/// Each landmark gives every node two *potentials*: the distance from the landmark, and minus the distance to
/// it. No arc raises a potential by more than its cost, so what one must still rise by is a lower bound.
///
/// Rounded down to 14 bits, all of a node's potentials can be compared in a few vector instructions. But
/// grids are full of paths of equal cost, and only an exact bound lets A* follow just one of them. So a query
/// also reads exactly the one potential of each kind that promises most: those of its *active* landmarks.
class CoreLandmarks {
 public:
  static constexpr std::size_t landmarks = 64;
  /// By landmark, in units.
  struct alignas(64) Rounded : std::array<std::int16_t, landmarks> {};
  /// A landmark's distances, by node, and the goal's potential by those.
  template <class Distance>
  struct Active {
    const Distance* distances;
    Distance goal;
  };
  /// By side. Forward is for distances from a landmark.
  struct Target {
    /// The goal's potentials.
    std::array<Rounded, 2> rounded;
    std::array<Active<Cost>, 2> exact;
    std::array<Active<std::int16_t>, 2> rough;
  };

  explicit CoreLandmarks(const UpwardGraph& graph);

  /// The goal's potentials are the least by way of any of its access nodes. Each side must have one.
  Target target_of(const AccessNodes& access_nodes) const;

  /// Never too high, but rounding can make it drop along an arc by a little more than the arc's cost.
  Cost estimate(NodeId node, const Target& target) const {
    const Rounded& from = rounded(forward, node);
    const Rounded& to = rounded(backward, node);
    std::int16_t rise = 1;
    for (std::size_t i = 0; i < landmarks; ++i) {
      rise = std::max(rise, static_cast<std::int16_t>(target.rounded[forward][i] - from[i]));
      rise = std::max(rise, static_cast<std::int16_t>(target.rounded[backward][i] + to[i]));
    }
    return std::max(from_units(rise), rise_by(target.exact, node));
  }
  /// No higher than `estimate`. It reads four bytes, beside those of near nodes, so it seldom misses the
  /// cache.
  Cost rough_estimate(NodeId node, const Target& target) const {
    return from_units(rise_by(target.rough, node));
  }

  /// Starts to fetch what `estimate` will read.
  void prefetch(NodeId node, const Target& target) const {
    prefetch(node);
    for (const Active<Cost>& active : target.exact) prefetch_line(active.distances + (node - first_));
  }
  std::size_t bytes() const;

 private:
  struct Distances {
    /// By landmark, then by node.
    std::vector<std::vector<Cost>> exact;
    std::vector<std::vector<std::int16_t>> rough;
    /// The same as `rough`, but by node.
    std::vector<Rounded> rounded;
  };

  static constexpr Cost most_units = (1 << 14) - 1;
  std::int16_t to_units(Cost cost) const {
    return static_cast<std::int16_t>(std::min(cost / unit_, most_units));
  }
  /// A rise has one distance subtracted, which may have been rounded down by nearly a unit.
  Cost from_units(Cost rise) const { return (rise - 1) * unit_; }
  template <class Distance>
  Cost rise_by(const std::array<Active<Distance>, 2>& active, NodeId node) const {
    return std::max(active[forward].goal - active[forward].distances[node - first_],
                    active[backward].goal + active[backward].distances[node - first_]);
  }
  const Rounded& rounded(Side side, NodeId node) const {
    return distances_[stored_[side]].rounded[node - first_];
  }
  void prefetch(NodeId node) const {
    for (const Side side : both_sides) {
      for (std::size_t i = 0; i < landmarks; i += 32) prefetch_line(&rounded(side, node)[i]);
    }
  }
  template <int sign>
  std::array<Rounded, 2> least_over(std::span<const AccessNode> access_nodes) const;

  NodeId first_;
  Cost unit_ = 1;
  /// By side: whose distances it uses. A symmetric graph has the forward side's alone.
  std::array<Side, 2> stored_;
  std::array<Distances, 2> distances_;
};

}  // namespace starbench::hierarchy
