#include "algorithms/hierarchy/query/path_unpacker.hpp"

#include <algorithm>
#include <cassert>

#include "algorithms/domain/graph.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench::hierarchy {
namespace {

/// The start, and on each side a bend and a stop for the gateway and for the link.
constexpr std::size_t points_off_arcs = 9;
constexpr std::size_t usual_arcs = 64;

}  // namespace

PathUnpacker::PathUnpacker(const Index& index)
    : index_(index),
      arc_paths_{std::vector<ArcPathId>(usual_arcs), std::vector<ArcPathId>(usual_arcs)},
      last_visit_(index.has_free_edges ? index.graph.size() : 0) {}

/// The arcs have been traced, and `source` is where the first of them begins.
void PathUnpacker::write_points(const QueryState& query, std::array<PackedPoint, 2> gateways,
                                PackedPoint source, std::span<const Point> across, std::vector<Point>& path) {
  const ArcPaths& arc_paths = index_.graph.arc_paths();
  std::size_t points = points_off_arcs + across.size();
  for (const Side side : both_sides) {
    for (const ArcPathId arc_path : arc_paths_[side]) points += arc_paths.segments(arc_path);
  }
  path.resize(points);
  path[0] = query.ends[forward];
  Point* out = cross_free_space(&path[1], {gateways[forward], source});
  for (const ArcPathId arc_path : arc_paths_[forward]) out = arc_paths.write_up(arc_path, out);
  out = std::ranges::copy(across, out).out;
  std::for_each(arc_paths_[backward].rbegin(), arc_paths_[backward].rend(),
                [&](ArcPathId arc_path) { out = arc_paths.write_down(arc_path, out); });
  out = cross_free_space(out, {gateways[backward], query.packed_ends[backward]});
  assert(out <= path.data() + path.size());
  path.resize(out - path.data());
  if (index_.has_free_edges) erase_loops(path);
}

/// Climbs from both nodes until they are one.
void PathUnpacker::trace_top(std::array<NodeId, 2> meeting_node) {
  while (meeting_node[forward] != meeting_node[backward]) {
    const DistanceTable::Hop hop = index_.top.hop(meeting_node[forward], meeting_node[backward]);
    const Side side = hop.backward != 0 ? backward : forward;
    const UpwardGraph::Arc& arc = index_.graph.arcs(side, meeting_node[side])[hop.index];
    index_.graph.arc_paths().prefetch(arc.arc_path);
    arc_paths_[side].push_back(arc.arc_path);
    meeting_node[side] = arc.to;
  }
}

/// Goes on from the point before `out`. On a graph the stops are that very point.
Point* PathUnpacker::cross_free_space(Point* out, std::array<PackedPoint, 2> stops) const {
  Point at = out[-1];
  for (const PackedPoint point : stops) {
    const Point stop = index_.packing.unpack(point);
    if (stop == at) continue;
    const Point bend = index_.packing.bend(at, stop);
    *out = bend;
    out += bend != at && bend != stop ? 1 : 0;
    *out++ = at = stop;
  }
  return out;
}

/// Edges that cost nothing can bring a shortest path back to a node. Only graphs have them.
void PathUnpacker::erase_loops(std::vector<Point>& path) {
  for (std::uint32_t i = 0; i < path.size(); ++i) last_visit_[Graph::node(path[i])] = i;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < path.size(); i = last_visit_[Graph::node(path[i])] + 1) path[kept++] = path[i];
  path.resize(kept);
}

std::size_t PathUnpacker::bytes() const {
  return bytes_of(arc_paths_[forward], arc_paths_[backward], last_visit_);
}

}  // namespace starbench::hierarchy
