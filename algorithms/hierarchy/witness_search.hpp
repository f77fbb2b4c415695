#pragma once

#include <span>
#include <vector>

#include "algorithms/hierarchy/overlay.hpp"
#include "algorithms/open_lists/heap.hpp"

namespace starbench::hierarchy {

/// Looks for witnesses: paths that avoid a node and are no dearer than going through it. Giving up early
/// costs a needless shortcut, never a wrong answer.
class WitnessSearch {
 public:
  using Arc = Overlay::Arc;

  explicit WitnessSearch(const Overlay& graph)
      : graph_(graph),
        costs_(graph.size(), unreached),
        touched_(graph.size()),
        improving_(graph.size()),
        open_(0) {}

  /// Searches from the far end of `entry` towards those of `exits`, which are sorted by cost. All are arcs of
  /// `avoided`.
  void run(NodeId avoided, const Arc& entry, std::span<const Arc> exits, int max_expansions);
  /// Whether the last run found a witness for `exit`, or came within one arc of doing so.
  bool found(const Arc& exit) const;

 private:
  void lower(NodeId node, Cost cost);
  bool reached(const Arc& exit) const { return costs_[exit.to] <= entry_cost_ + exit.cost; }
  /// A hub's arcs would be read again for each of its neighbours.
  bool is_hub(std::span<const Arc> arcs) const { return arcs.size() > max_arcs_; }

  const Overlay& graph_;
  std::size_t max_arcs_ = 0;
  Cost entry_cost_ = 0;
  std::vector<Cost> costs_;
  std::vector<NodeId> touched_;
  std::size_t touched_count_ = 0;
  std::vector<const Arc*> improving_;
  Heap open_;
};

}  // namespace starbench::hierarchy
