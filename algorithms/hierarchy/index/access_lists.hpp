#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "algorithms/hierarchy/index/distance_table.hpp"
#include "algorithms/hierarchy/index/upward_graph.hpp"

namespace starbench::hierarchy {

/// The access nodes of every node, found beforehand, so that a query between far ends need not climb (Arz,
/// Luxen and Sanders, "Transit Node Routing Reconsidered", 2013).
///
/// The shortest path between near ends may stay below the top. A *locality filter* tells which ends those
/// could be: the nodes below the top are divided into 64 regions, and each node knows the regions that an
/// upward search from it can enter. Searches that share none can meet only in the top.
class AccessLists {
 public:
  /// A bit for each region.
  using Regions = std::uint64_t;
  using EntryId = std::uint32_t;
  static constexpr EntryId no_entry = ~EntryId{0};
  static constexpr unsigned cost_bits = 52;
  static_assert(DistanceTable::max_size <= 1 << (64 - cost_bits));

  /// An access node of some node, and the way up to it.
  struct Entry {
    /// Counted from the first node of the top.
    std::uint64_t top_index : 64 - cost_bits;
    Cost cost : cost_bits;
    /// The way's first arc, and the entry at its upper end. A node of the top lists itself, with `no_entry`.
    ArcPathId arc_path;
    EntryId next;
  };
  /// A *leaf* is a node below the top to which no arc leads, as nearly half are on roads. Leaving them out
  /// saves memory, and costs little time where each end enters at one node.
  enum class Leaves : std::uint8_t { listed, unlisted };

  /// Absent if they would take too much memory, or a cost would not fit its entry.
  static std::optional<AccessLists> of(const UpwardGraph& graph, const DistanceTable& top, Leaves leaves);

  Regions regions(Side side, NodeId node) const { return list(side, node).regions; }
  /// An unlisted leaf has none. Its access nodes are those of its neighbours.
  std::span<const Entry> entries(Side side, NodeId node) const {
    return {entries_.data() + list(side, node).first, entries_.data() + list(side, node).end};
  }
  const Entry& entry(EntryId id) const { return entries_[id]; }
  std::size_t bytes() const { return bytes_of(lists_, entries_); }

 private:
  class Builder;
  struct List {
    Regions regions;
    EntryId first;
    EntryId end;
  };

  const List& list(Side side, NodeId node) const { return lists_[first_list_[side] + node]; }

  /// By side, then by node. A symmetric graph has the forward side alone.
  std::vector<List> lists_;
  std::array<std::size_t, 2> first_list_{};
  std::vector<Entry> entries_;
};

}  // namespace starbench::hierarchy
