#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "harness/core/space/oracle.hpp"
#include "harness/spaces/any_angle/sight.hpp"

namespace starbench::spaces {

/// What a segment one cell long costs, on a grid without terrain.
inline constexpr double cost_of_a_cell = 0x1p32;

/// The segments between convex corners that a shortest path could use. A corner's are found when a search
/// first asks for them, so one short query on a large map costs little. Safe from any thread; the grid must
/// outlive it.
class VisibilityGraph {
 public:
  explicit VisibilityGraph(const Grid& grid) : grid_(grid), sight_(grid), lists_(sight_.corner_count()) {}

  const Grid& grid() const { return grid_; }
  const Sight& sight() const { return sight_; }
  /// The result may lie in `scratch`.
  std::span<const NodeId> neighbours(NodeId corner, std::vector<NodeId>& scratch) const;

  /// Both run Boost.Graph's Dijkstra on this graph, which must outlive them. The second reweights it by the
  /// straight line to the goal.
  std::unique_ptr<core::PlainOracle> plain_oracle() const;
  std::unique_ptr<core::FastOracle> fast_oracle() const;

 private:
  struct List {
    std::atomic<bool> is_kept = false;
    std::vector<NodeId> corners;
  };

  const Grid& grid_;
  Sight sight_;
  mutable std::vector<List> lists_;
  mutable std::mutex keeping_;
  mutable std::size_t edges_kept_ = 0;
};

}  // namespace starbench::spaces
