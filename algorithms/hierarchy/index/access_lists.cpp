#include "algorithms/hierarchy/index/access_lists.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "algorithms/support/cancellation.hpp"

namespace starbench::hierarchy {
namespace {

/// Lists that are longer on average save little time for their memory, unless there are few of them.
constexpr std::size_t max_entries_a_list = 8;
constexpr std::size_t spare_entries = 1'250'000;

/// By node below the top. Any regions would be right, but the filter is sharper if an upward search enters
/// few. So a node joins the region of a higher neighbour, and those with none below the top are divided by
/// their numbers, which are near for near nodes.
std::vector<std::uint8_t> assign_regions(const UpwardGraph& graph) {
  constexpr std::uint64_t count = std::numeric_limits<AccessLists::Regions>::digits;
  const NodeId top = graph.first_of_top();
  std::vector<std::uint8_t> regions(top);
  for (NodeId node = top; node-- > 0;) {
    regions[node] = static_cast<std::uint8_t>(node * count / top);
    for (const UpwardGraph::Arc& arc : graph.arcs(forward, node)) {
      if (arc.to < top) regions[node] = regions[arc.to];
    }
  }
  return regions;
}

}  // namespace

/// A node's list is made of those of its higher neighbours, so the highest nodes come first.
class AccessLists::Builder {
 public:
  Builder(const UpwardGraph& graph, const DistanceTable& top)
      : graph_(graph),
        top_(top),
        regions_(assign_regions(graph)),
        cheapest_(graph.size() - graph.first_of_top()) {}

  std::optional<AccessLists> build(Leaves leaves) {
    const std::size_t sides = graph_.symmetric() ? 1 : 2;
    built_.lists_.resize(sides * graph_.size());
    built_.first_list_[backward] = built_.lists_.size() - graph_.size();
    const std::size_t max_entries =
        std::min<std::size_t>(max_entries_a_list * built_.lists_.size() + spare_entries, no_entry / 2);
    for (const Side side : std::span(both_sides).first(sides)) {
      std::vector<bool> is_listed(graph_.size(), leaves == Leaves::listed);
      for (NodeId node = 0; node < graph_.size(); ++node) {
        if (node >= graph_.first_of_top()) is_listed[node] = true;
        for (const UpwardGraph::Arc& arc : graph_.arcs(side, node)) is_listed[arc.to] = true;
      }
      for (NodeId node = graph_.size(); node-- > 0;) {
        throw_if_cancelled();
        if (node < graph_.first_of_top()) add_regions(side, node);
        if (!is_listed[node]) continue;
        if (!add_entries(side, node) || built_.entries_.size() > max_entries) return std::nullopt;
      }
    }
    built_.entries_.shrink_to_fit();
    return std::move(built_);
  }

 private:
  struct Candidate {
    Cost cost = unreached;
    NodeId top_index = 0;
    ArcPathId arc_path = 0;
    EntryId next = no_entry;
  };

  List& list_of(Side side, NodeId node) { return built_.lists_[built_.first_list_[side] + node]; }

  void add_regions(Side side, NodeId node) {
    Regions regions = Regions{1} << regions_[node];
    for (const UpwardGraph::Arc& arc : graph_.arcs(side, node)) regions |= built_.regions(side, arc.to);
    list_of(side, node).regions = regions;
  }

  /// Returns whether their costs fit.
  bool add_entries(Side side, NodeId node) {
    std::vector<Entry>& entries = built_.entries_;
    List& list = list_of(side, node);
    list.first = static_cast<EntryId>(entries.size());
    if (node >= graph_.first_of_top()) {
      candidates_.assign({{.cost = 0, .top_index = node - graph_.first_of_top()}});
    } else {
      find_candidates(side, node);
    }
    for (const Candidate& candidate : candidates_) {
      if (is_dominated(side, candidate, std::span(entries).subspan(list.first))) continue;
      if (candidate.cost >> (cost_bits - 1) != 0) return false;
      entries.push_back({.top_index = candidate.top_index,
                         .cost = candidate.cost,
                         .arc_path = candidate.arc_path,
                         .next = candidate.next});
    }
    list.end = static_cast<EntryId>(entries.size());
    return true;
  }

  /// The cheapest way to each access node of a higher neighbour, the cheapest of those first.
  void find_candidates(Side side, NodeId node) {
    candidates_.clear();
    for (const UpwardGraph::Arc& arc : graph_.arcs(side, node)) {
      const List& above = built_.list(side, arc.to);
      for (EntryId id = above.first; id < above.end; ++id) {
        const Entry& entry = built_.entry(id);
        const Candidate offered{arc.cost + entry.cost, static_cast<NodeId>(entry.top_index), arc.arc_path,
                                id};
        Candidate& known = cheapest_[offered.top_index];
        if (known.cost == unreached) candidates_.push_back(offered);
        if (offered.cost < known.cost) known = offered;
      }
    }
    for (Candidate& candidate : candidates_) candidate = std::exchange(cheapest_[candidate.top_index], {});
    std::ranges::sort(candidates_, {}, [](const Candidate& c) { return std::pair(c.cost, c.top_index); });
  }

  /// Whether it is as cheap to go through one of the access nodes that have been kept.
  bool is_dominated(Side side, const Candidate& candidate, std::span<const Entry> kept) const {
    const NodeId node = graph_.first_of_top() + candidate.top_index;
    return std::ranges::any_of(kept, [&](const Entry& entry) {
      const NodeId other = graph_.first_of_top() + entry.top_index;
      const Cost between = side == forward ? top_.cost(other, node) : top_.cost(node, other);
      return entry.cost + between <= candidate.cost;
    });
  }

  const UpwardGraph& graph_;
  const DistanceTable& top_;
  std::vector<std::uint8_t> regions_;
  /// By node of the top. Between lists they are all unreached.
  std::vector<Candidate> cheapest_;
  std::vector<Candidate> candidates_;
  AccessLists built_;
};

std::optional<AccessLists> AccessLists::of(const UpwardGraph& graph, const DistanceTable& top,
                                           Leaves leaves) {
  return Builder(graph, top).build(leaves);
}

}  // namespace starbench::hierarchy
