#pragma once

#include <array>
#include <span>
#include <vector>

#include "algorithms/hierarchy/grid/free_space.hpp"
#include "algorithms/hierarchy/index/core_landmarks.hpp"
#include "algorithms/hierarchy/query/upward_search.hpp"
#include "algorithms/open_lists/heap.hpp"

namespace starbench::hierarchy {

/// The last step of a query where the top is a core: A* with landmarks, from the nodes at which the start's
/// side reaches it to those at which the goal's does (Bauer and others, "Combining Hierarchical and
/// Goal-Directed Speed-Up Techniques for Dijkstra's Algorithm", 2010).
///
/// Most nodes that are reached lie far off the way, and the estimate for each would miss the cache. So a node
/// is estimated and queued only once a rough estimate puts its f within a *horizon*, which rises whenever the
/// queue runs out. The order of expansions is still that of A*.
class CoreSearch {
 public:
  CoreSearch(const UpwardGraph& graph, const CoreLandmarks& landmarks, const FreeSpace& space);

  /// Offers `query` the best path across. If it is taken, returns its points after the first access node, up
  /// to the last.
  std::span<const Point> cross(const std::array<UpwardSearch, 2>& sides, const AccessNodes& access_nodes,
                               QueryState& query);
  std::size_t bytes() const;

 private:
  struct Label {
    /// Beyond the horizon it may be by the rough estimate. `unreached` unless the node awaits expansion.
    Cost f = unreached;
    NodeId parent = no_node;
    ArcPathId arc_path = 0;
  };
  /// A set of the marks below. A byte would do, but could alias all else that a loop reads.
  using Marks = std::uint16_t;
  static constexpr Marks touched = 1;
  static constexpr Marks open = 2;
  static constexpr Marks ever_expanded = 4;
  static constexpr Marks reached_from_goal = 8;

  Cost& g(NodeId node) { return costs_[node - first_]; }
  Label& label(NodeId node) { return labels_[node - first_]; }
  Marks& marks(NodeId node) { return marks_[node - first_]; }
  Point point(NodeId node) const { return space_.packing().unpack(graph_.packed_point(node)); }
  Cost estimate(NodeId node) const;
  void begin(const std::array<UpwardSearch, 2>& sides, const AccessNodes& access_nodes);
  Marks mark_open(NodeId node);
  void reach(NodeId node, Cost cost, NodeId parent, ArcPathId arc_path);
  void queue_near_nodes();
  bool raise_horizon(Cost best);
  void expand(NodeId node, QueryState& query);
  void search(const UpwardSearch& from_goal, QueryState& query);
  std::span<const Point> trace(QueryState& query);

  CoreLandmarks::Target target_{};
  Point goal_;
  Cost horizon_ = 0;
  /// How far beyond the least f the horizon was last put.
  Cost margin_ = 0;
  const UpwardGraph& graph_;
  const CoreLandmarks& landmarks_;
  FreeSpace space_;
  NodeId first_;
  /// These are apart from the labels, as they are all that an arc must wait for.
  std::vector<Cost> costs_;
  std::vector<Marks> marks_;
  std::vector<Label> labels_;
  FixedList<NodeId> touched_;
  /// Within the horizon by the rough estimate, and not yet queued.
  FixedList<NodeId> near_;
  Heap open_;
  FixedList<const UpwardGraph::Arc*> improving_;
  std::vector<ArcPathId> arc_paths_;
  std::vector<Point> path_;
};

}  // namespace starbench::hierarchy
