#pragma once

#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/any_angle/plane/length_queue.hpp"
#include "algorithms/any_angle/plane/progress.hpp"
#include "algorithms/any_angle/visibility/link.hpp"
#include "algorithms/any_angle/visibility/taut_graph.hpp"

namespace starbench::any_angle {

/// A* over a TautGraph, from the corners that it is told to `reach` to those that have exits to the goal.
class TautAStar {
 public:
  static constexpr double unreached = std::numeric_limits<double>::infinity();

  TautAStar(std::span<const Corner> corners, const TautGraph& graph)
      : graph_(graph),
        labels_(corners.size()),
        touched_(corners.size() + 1),
        queue_(static_cast<NodeId>(corners.size())) {
    for (NodeId corner = 0; corner < corners.size(); ++corner) labels_[corner].spot = corners[corner].packed;
  }

  /// Only a path shorter than `to_beat` will count.
  void restart(Spot start, Spot goal, double to_beat = unreached) {
    for (const NodeId corner : std::span(touched_).first(touched_count_))
      labels_[corner] = {.spot = labels_[corner].spot};
    touched_count_ = 0;
    exits_.clear();
    queue_.restart();
    start_ = start;
    goal_ = goal;
    best_ = to_beat;
    last_corner_ = no_corner;
  }

  /// `link` is from the goal. All exits come before the first `reach`.
  void add_exit(const Link& link) {
    Label& label = touch(link.corner());
    if (label.exit != no_exit && exits_[label.exit].length <= link.length) return;
    label.exit = static_cast<std::uint32_t>(exits_.size());
    exits_.push_back(link);
    if (progress.observer != nullptr)
      progress.reached(unpack(label.spot), spot_or(link.via, goal_), link.length, 0);
  }
  /// In the order that they were added, without those that were no better than an earlier one.
  std::span<const Link> exits() const { return exits_; }

  /// One label a corner is enough. A longer path to it may be taut for a turn that the shortest is not. But
  /// the shortest could make that turn too and then cut the corner, so the longer is on no optimal path.
  void reach(const Link& path, bool leads_on) {
    if (path.length >= labels_[path.corner()].g - least_gain) return;
    Label& label = touch(path.corner());
    label.g = path.length;
    label.onward = path.onward;
    label.parent = path.via;
    if (label.exit != no_exit && path.length + exits_[label.exit].length < best_) {
      best_ = path.length + exits_[label.exit].length;
      last_corner_ = path.corner();
    }
    progress.open += std::uint64_t{leads_on} - std::uint64_t{std::exchange(label.is_open, leads_on)};
    const double h = distance(unpack(label.spot), goal_);
    if (leads_on) {
      __builtin_prefetch(graph_.arcs(path.onward.fan).data());
      queue_.push(path.length + h, path.corner());
    }
    if (progress.observer != nullptr)
      progress.reached(unpack(label.spot), spot_or(path.via, start_), path.length, h);
  }

  /// Reaches the far end of each arc by which `path` can go on tautly, and returns their number.
  std::size_t follow_arcs(const Link& path) {
    std::size_t count = 0;
    for (const TautGraph::Arc& arc : graph_.arcs(path.onward.fan)) {
      if (arc.angle > path.onward.angle) break;
      ++count;
      reach({path.length + arc.length, arc.onward(), path.corner()}, graph_.has_arc_within(arc.onward()));
    }
    return count;
  }

  /// `more_successors(path)` may reach corners that no arc leads to, and returns their number.
  template <class MoreSuccessors>
  void run(MoreSuccessors more_successors) {
    while (!queue_.empty() && queue_.least() < best_) {
      Label& label = labels_[queue_.pop()];
      if (!std::exchange(label.is_open, false)) continue;
      --progress.open;
      progress.counters.reopened += std::exchange(label.was_expanded, true) ? 1 : 0;
      const Link path{label.g, label.onward, label.parent};
      const std::size_t by_arcs = follow_arcs(path);
      progress.expanded(unpack(label.spot), by_arcs + more_successors(path));
    }
  }

  /// Counts the corner as touched, unless it has been.
  void mark_touched(NodeId corner) { touch(corner); }

  double best() const { return best_; }
  /// Appends the corners of the best path, from the goal's end. There are none if there is no path.
  void trace_back(std::vector<NodeId>& corners) const {
    if (last_corner_ == no_corner) return;
    if (const NodeId via = exits_[labels_[last_corner_].exit].via; via != no_corner) corners.push_back(via);
    for (NodeId corner = last_corner_; corner != no_corner; corner = labels_[corner].parent)
      corners.push_back(corner);
  }

  std::size_t bytes() const { return bytes_of(labels_, touched_, exits_) + queue_.bytes(); }

  Progress progress;

 private:
  static constexpr std::uint32_t no_exit = ~0U;

  struct alignas(32) Label {
    double g = unreached;
    Bearing onward{};
    NodeId parent = no_corner;
    /// The corner's shortest link to the goal, in `exits_`.
    std::uint32_t exit = no_exit;
    PackedSpot spot = 0;
    bool is_touched = false;
    bool is_open = false;
    bool was_expanded = false;
  };

  Label& touch(NodeId corner) {
    Label& label = labels_[corner];
    const std::size_t is_new = std::exchange(label.is_touched, true) ? 0 : 1;
    touched_[touched_count_] = corner;
    touched_count_ += is_new;
    progress.counters.touched += is_new;
    return label;
  }
  Spot spot_or(NodeId corner, Spot end) const {
    return corner == no_corner ? end : unpack(labels_[corner].spot);
  }

  const TautGraph& graph_;
  std::vector<Label> labels_;
  /// Has a spare entry: a corner is written past the end, and then counted or not.
  std::vector<NodeId> touched_;
  std::size_t touched_count_ = 0;
  std::vector<Link> exits_;
  LengthQueue queue_;

  Spot start_;
  Spot goal_;
  /// The shortest path so far, and where it takes an exit.
  double best_ = unreached;
  NodeId last_corner_ = no_corner;
};

}  // namespace starbench::any_angle
