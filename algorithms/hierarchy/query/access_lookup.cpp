#include "algorithms/hierarchy/query/access_lookup.hpp"

#include <algorithm>
#include <cassert>

namespace starbench::hierarchy {

AccessLookup::AccessLookup(const UpwardGraph& graph, const AccessLists& lists, PointPacking packing,
                           Side side)
    : graph_(graph),
      lists_(lists),
      packing_(packing),
      side_(side),
      costs_(graph.size() - graph.first_of_top(), unreached),
      reached_(costs_.size()),
      access_nodes_(costs_.size()) {}

/// Calls `visit(entries, cost, arc)` with the entrance's list, or else with that of each higher neighbour.
/// `cost` is from the end to the list's node, and `arc` leads there from the entrance, or is null.
template <class Visit>
void AccessLookup::for_each_list(const Entrance& entrance, Visit visit) const {
  const std::span<const AccessLists::Entry> entries = lists_.entries(side_, entrance.source.node);
  if (!entries.empty()) return visit(entries, entrance.cost, nullptr);
  for (const UpwardGraph::Arc& arc : graph_.arcs(side_, entrance.source.node)) {
    visit(lists_.entries(side_, arc.to), entrance.cost + arc.cost, &arc);
  }
}

AccessLists::Regions AccessLookup::begin(std::span<const Entrance> entrances) {
  entrances_ = entrances;
  AccessLists::Regions regions = 0;
  for (const Entrance& entrance : entrances) {
    regions |= lists_.regions(side_, entrance.source.node);
    for_each_list(entrance,
                  [](auto entries, Cost, const UpwardGraph::Arc*) { prefetch_line(entries.data()); });
  }
  return regions;
}

void AccessLookup::merge() {
  for (const NodeId index : reached_.items()) costs_[index] = unreached;
  reached_.clear();
  entries_read_ = 0;
  for (const Entrance& entrance : entrances_) {
    for_each_list(entrance, [&](auto entries, Cost cost, const UpwardGraph::Arc*) {
      for (const AccessLists::Entry& entry : entries) {
        const NodeId index = entry.top_index;
        const Cost known = costs_[index];
        costs_[index] = std::min(known, cost + entry.cost);
        reached_.push_if(known == unreached, index);
      }
      entries_read_ += entries.size();
    });
  }
}

std::span<AccessNode> AccessLookup::finish(const AccessLookup& other, QueryState& query) {
  query.report_side(side_);
  access_nodes_.clear();
  std::uint64_t untouched = 0;
  bool end_is_in_top = false;
  for (const NodeId index : reached_.items()) {
    const NodeId node = graph_.first_of_top() + index;
    const Cost cost = costs_[index];
    const PackedPoint point = graph_.packed_point(node);
    if (query.is_end(point)) [[unlikely]] {
      // No shortest path goes on from the other end, or comes back to this one.
      query.offer(cost + other.costs_[index], node, node);
      if (cost > 0 || point != query.packed_ends[side_]) continue;
      end_is_in_top = true;
    } else {
      untouched += (side_ == forward) | (other.costs_[index] == unreached);
      query.report_reached(packing_.unpack(point), query.ends[side_], cost);
    }
    access_nodes_.push_if(true, {cost, node, point});
  }
  query.counters.touched += untouched;
  query.open += untouched;
  if (!end_is_in_top) query.count_expansion(query.ends[side_], entries_read_);
  return access_nodes_.items();
}

// Looking for the one entry that counts is quicker than keeping parents for all.
Source AccessLookup::trace(NodeId node, std::vector<ArcPathId>& arc_paths) const {
  const NodeId index = node - graph_.first_of_top();
  const AccessLists::Entry* found = nullptr;
  const Entrance* entrance = entrances_.data();
  for (;; ++entrance) {
    assert(entrance < entrances_.data() + entrances_.size());
    for_each_list(*entrance, [&](auto entries, Cost cost, const UpwardGraph::Arc* arc) {
      for (const AccessLists::Entry& entry : entries) {
        if ((entry.top_index != index) | (cost + entry.cost != costs_[index]) || found != nullptr) continue;
        found = &entry;
        if (arc != nullptr) arc_paths.push_back(arc->arc_path);
      }
    });
    if (found != nullptr) break;
  }
  for (; found->next != AccessLists::no_entry; found = &lists_.entry(found->next)) {
    graph_.arc_paths().prefetch(found->arc_path);
    arc_paths.push_back(found->arc_path);
  }
  return entrance->source;
}

}  // namespace starbench::hierarchy
