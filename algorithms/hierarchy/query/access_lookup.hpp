#pragma once

#include <span>
#include <vector>

#include "algorithms/hierarchy/index/access_lists.hpp"
#include "algorithms/hierarchy/query/query_state.hpp"
#include "algorithms/support/fixed_list.hpp"

namespace starbench::hierarchy {

/// One side of a query between far ends. In place of an UpwardSearch, it merges the access lists of the nodes
/// at which its end enters the hierarchy. That counts as expanding the end, and each entry as a successor.
class AccessLookup {
 public:
  AccessLookup(const UpwardGraph& graph, const AccessLists& lists, PointPacking packing, Side side);

  /// Begins a query, and returns the regions that a search from `entrances` could enter. They must last until
  /// the path has been traced.
  AccessLists::Regions begin(std::span<const Entrance> entrances);
  void merge();
  /// Once both sides have merged: reports and counts this one, and returns the access nodes that may lead to
  /// a better path.
  std::span<AccessNode> finish(const AccessLookup& other, QueryState& query);

  /// Fills the empty `arc_paths` with those that lead up to an access node, the lowest first.
  Source trace(NodeId node, std::vector<ArcPathId>& arc_paths) const;
  std::size_t bytes() const { return bytes_of(costs_) + reached_.bytes() + access_nodes_.bytes(); }

 private:
  template <class Visit>
  void for_each_list(const Entrance& entrance, Visit visit) const;

  const UpwardGraph& graph_;
  const AccessLists& lists_;
  PointPacking packing_;
  Side side_;
  std::span<const Entrance> entrances_;
  std::size_t entries_read_ = 0;
  /// These two count nodes from the first of the top.
  std::vector<Cost> costs_;
  FixedList<NodeId> reached_;
  FixedList<AccessNode> access_nodes_;
};

}  // namespace starbench::hierarchy
