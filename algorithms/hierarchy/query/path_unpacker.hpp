#pragma once

#include <array>
#include <span>
#include <vector>

#include "algorithms/hierarchy/index/index.hpp"
#include "algorithms/hierarchy/query/query_state.hpp"

namespace starbench::hierarchy {

/// Turns the best path of a finished query from shortcuts into points.
class PathUnpacker {
 public:
  explicit PathUnpacker(const Index& index);

  /// `across` is the path after one meeting node and up to the other, where the top has no table.
  /// `Climb` is UpwardSearch or AccessLookup.
  template <class Climb>
  void write(const QueryState& query, const std::array<Climb, 2>& sides, std::vector<Point>& path,
             std::span<const Point> across = {}) {
    if (!query.has_path()) return path.clear();
    for (const Side side : both_sides) arc_paths_[side].clear();
    if (query.meeting_node[forward] == no_node) {
      return write_points(query, query.crossing, query.crossing[backward], across, path);
    }
    const Source first = sides[forward].trace(query.meeting_node[forward], arc_paths_[forward]);
    const Source last = sides[backward].trace(query.meeting_node[backward], arc_paths_[backward]);
    if (across.empty()) trace_top(query.meeting_node);
    write_points(query, {first.from, last.from}, index_.graph.packed_point(first.node), across, path);
  }
  std::size_t bytes() const;

 private:
  void write_points(const QueryState& query, std::array<PackedPoint, 2> gateways, PackedPoint source,
                    std::span<const Point> across, std::vector<Point>& path);
  void trace_top(std::array<NodeId, 2> meeting_node);
  Point* cross_free_space(Point* out, std::array<PackedPoint, 2> stops) const;
  void erase_loops(std::vector<Point>& path);

  const Index& index_;
  /// By side, from its end upward.
  std::array<std::vector<ArcPathId>, 2> arc_paths_;
  std::vector<std::uint32_t> last_visit_;
};

}  // namespace starbench::hierarchy
