#include "algorithms/hierarchy/query/core_search.hpp"

#include <algorithm>
#include <utility>

#include "algorithms/support/avx2.hpp"

namespace starbench::hierarchy {
namespace {

/// The first horizon is this share beyond the least f. Landmarks are often exact, so it can be tight.
constexpr Cost first_margin_divisor = 4096;

}  // namespace

CoreSearch::CoreSearch(const UpwardGraph& graph, const CoreLandmarks& landmarks, const FreeSpace& space)
    : graph_(graph),
      landmarks_(landmarks),
      space_(space),
      first_(graph.first_of_top()),
      costs_(graph.size() - first_, unreached),
      marks_(costs_.size()),
      labels_(costs_.size()),
      touched_(costs_.size()),
      near_(costs_.size()),
      open_(graph.size() - first_),
      improving_(costs_.size()) {}

/// Over the lightest terrain free space is exact, also where no landmark lies behind the goal.
inline Cost CoreSearch::estimate(NodeId node) const {
  return std::max(space_.distance(point(node), goal_), landmarks_.estimate(node, target_));
}

/// Returns the marks that it had.
inline CoreSearch::Marks CoreSearch::mark_open(NodeId node) {
  const Marks before = std::exchange(marks(node), marks(node) | touched | open);
  touched_.push_if(before == 0, node);
  return before;
}

inline void CoreSearch::reach(NodeId node, Cost cost, NodeId parent, ArcPathId arc_path) {
  const Cost f = cost + landmarks_.rough_estimate(node, target_);
  g(node) = cost;
  label(node) = {f, parent, arc_path};
  near_.push_if(f <= horizon_, node);
}

inline void CoreSearch::begin(const std::array<UpwardSearch, 2>& sides, const AccessNodes& access_nodes) {
  for (const NodeId node : touched_.items()) {
    g(node) = label(node).f = unreached;
    marks(node) = 0;
  }
  touched_.clear();
  near_.clear();
  open_.clear();
  horizon_ = margin_ = 0;
  target_ = landmarks_.target_of(access_nodes);

  // What the two sides reached has been reported and counted.
  for (const UpwardSearch& side : sides) {
    for (const NodeId node : side.reached()) {
      if (node >= first_) mark_open(node);
    }
  }
  for (const AccessNode& exit : access_nodes[backward]) marks(exit.node) |= reached_from_goal;
  for (const AccessNode& source : access_nodes[forward]) reach(source.node, source.cost, no_node, 0);
}

inline void CoreSearch::queue_near_nodes() {
  // The next node to be expanded is most likely one of these, so its arcs are fetched meanwhile.
  for (const NodeId node : near_.items()) {
    landmarks_.prefetch(node, target_);
    graph_.prefetch_arcs(forward, node);
  }
  for (const NodeId node : near_.items()) {
    const Cost h = estimate(node);
    const Cost f = label(node).f = g(node) + h;
    if (f <= horizon_) open_.push({.tie = static_cast<std::uint64_t>(h), .f = f, .node = node});
  }
  near_.clear();
}

/// Returns whether any node is left that could lead to a path below `best`.
inline bool CoreSearch::raise_horizon(Cost best) {
  Cost least = best;
  for (const NodeId node : touched_.items()) least = std::min(least, label(node).f);
  if (least == best) return false;
  // Doubling keeps these scans few.
  margin_ = std::max(least / first_margin_divisor + 1, 2 * margin_);
  horizon_ = std::min(least + margin_, best - 1);
  for (const NodeId node : touched_.items()) near_.push_if(label(node).f <= horizon_, node);
  return true;
}

inline void CoreSearch::expand(NodeId node, QueryState& query) {
  const Cost cost = g(node);
  const std::span<const UpwardGraph::Arc> arcs = graph_.arcs(forward, node);
  graph_.arc_paths().prefetch(label(node).arc_path);
  improving_.clear();
  for (const UpwardGraph::Arc& arc : arcs) improving_.push_if(cost + arc.cost < g(arc.to), &arc);
  const std::size_t touched_before = touched_.size();
  std::uint64_t opened = 0;
  for (const UpwardGraph::Arc* arc : improving_.items()) {
    graph_.prefetch(arc->to);
    opened += (mark_open(arc->to) & open) == 0 ? 1 : 0;
    reach(arc->to, cost + arc->cost, node, arc->arc_path);
  }
  if (query.observer != nullptr) {
    for (const UpwardGraph::Arc* arc : improving_.items()) {
      const Cost h = estimate(arc->to);
      query.observer->reached(point(arc->to), point(node), g(arc->to), h, g(arc->to) + h);
    }
  }
  query.counters.touched += touched_.size() - touched_before;
  query.counters.reopened += (marks(node) & ever_expanded) != 0 ? 1 : 0;
  query.open = query.open + opened - 1;
  marks(node) = (marks(node) & ~open) | ever_expanded;
  label(node).f = unreached;
  query.count_expansion(point(node), arcs.size());
}

inline void CoreSearch::search(const UpwardSearch& from_goal, QueryState& query) {
  do {
    for (queue_near_nodes(); open_.size() > 0; queue_near_nodes()) {
      const Cost f = open_.top().f;
      const NodeId node = open_.pop();
      if (f != label(node).f) continue;
      if ((marks(node) & reached_from_goal) != 0) query.offer(g(node) + from_goal.cost(node), no_node, node);
      if (f >= query.best) return;
      expand(node, query);
    }
  } while (raise_horizon(query.best));
}

std::span<const Point> CoreSearch::cross(const std::array<UpwardSearch, 2>& sides,
                                         const AccessNodes& access_nodes, QueryState& query) {
  if (access_nodes[forward].empty() || access_nodes[backward].empty()) return {};
  const Cost best_below = query.best;
  goal_ = query.ends[backward];
  query.report_side(forward);
  with_avx2([&](auto) {
    begin(sides, access_nodes);
    search(sides[backward], query);
  });
  return query.best < best_below ? trace(query) : std::span<const Point>();
}

/// Also tells `query` where the path left the forward side.
std::span<const Point> CoreSearch::trace(QueryState& query) {
  const ArcPaths& arc_paths = graph_.arc_paths();
  arc_paths_.clear();
  NodeId node = query.meeting_node[backward];
  for (; label(node).parent != no_node; node = label(node).parent) {
    arc_paths.prefetch(label(node).arc_path);
    arc_paths_.push_back(label(node).arc_path);
  }
  query.meeting_node[forward] = node;

  std::size_t points = 0;
  for (const ArcPathId arc_path : arc_paths_) points += arc_paths.segments(arc_path);
  path_.resize(points);
  Point* out = path_.data();
  std::ranges::reverse(arc_paths_);
  for (const ArcPathId arc_path : arc_paths_) out = arc_paths.write_up(arc_path, out);
  return path_;
}

std::size_t CoreSearch::bytes() const {
  return bytes_of(costs_, marks_, labels_, arc_paths_, path_) + touched_.bytes() + near_.bytes() +
         improving_.bytes() + open_.bytes();
}

}  // namespace starbench::hierarchy
