#include "algorithms/hierarchy/hierarchy_searcher.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "algorithms/hierarchy/index/index.hpp"
#include "algorithms/hierarchy/query/access_lookup.hpp"
#include "algorithms/hierarchy/query/core_search.hpp"
#include "algorithms/hierarchy/query/path_unpacker.hpp"
#include "algorithms/hierarchy/query/table_lookup.hpp"

namespace starbench::hierarchy {
namespace {

constexpr std::size_t usual_gateways = 16;
constexpr std::size_t usual_links = 64;

class HierarchySearcher final : public Searcher {
 public:
  /// `space` is absent on a graph.
  HierarchySearcher(const Index& index, std::optional<FreeSpace> space)
      : index_(index),
        packing_(index.packing),
        links_(index.links ? &*index.links : nullptr),
        space_(space),
        sides_{UpwardSearch(index.graph, packing_, forward), UpwardSearch(index.graph, packing_, backward)},
        gateways_{std::vector<PackedPoint>(usual_gateways), std::vector<PackedPoint>(usual_gateways)},
        unpacker_(index) {
    if (index.landmarks) core_.emplace(index.graph, *index.landmarks, *space);
    if (const auto& lists = index.access_lists) {
      lookups_.emplace(std::array{AccessLookup(index.graph, *lists, packing_, forward),
                                  AccessLookup(index.graph, *lists, packing_, backward)});
    }
    for (std::vector<Entrance>& entrances : entrances_) entrances.resize(usual_links);
  }

  void search(Query ends, SearchResult& result, Observer* observer) override {
    QueryState query{
        {ends.start, ends.goal}, {packing_.pack(ends.start), packing_.pack(ends.goal)}, observer};
    query.report_reached(ends.start, ends.start, 0);
    if (ends.start == ends.goal) {
      query.best = 0;
      query.counters.touched = 1;
      unpacker_.write(query, sides_, result.path);
    } else if (go_straight(query)) {
      unpacker_.write(query, sides_, result.path);
    } else if (link_ends(query); are_far_apart()) {
      cross_table(look_up(query), query);
      unpacker_.write(query, *lookups_, result.path);
    } else if (core_) {
      unpacker_.write(query, sides_, result.path, core_->cross(sides_, climb(query), query));
    } else {
      cross_table(climb(query), query);
      unpacker_.write(query, sides_, result.path);
    }
    result.counters = query.counters;
  }

  std::size_t working_bytes() const override {
    std::size_t total = unpacker_.bytes() + (core_ ? core_->bytes() : 0);
    for (const Side side : both_sides) {
      total += sides_[side].bytes() + bytes_of(entrances_[side]) + (lookups_ ? (*lookups_)[side].bytes() : 0);
    }
    return total;
  }

 private:
  bool has_subgoals() const { return space_ && space_->has_subgoals(); }

  /// A subgoal graph has no edge between ends that free space joins, so that is tried first.
  bool go_straight(QueryState& query) const {
    if (!has_subgoals()) return false;
    for (const Point end : query.ends) links_->prefetch(end);
    const auto [start, goal] = query.ends;
    if (!space_->is_reachable(start, goal)) return false;
    query.best = space_->distance(start, goal);
    query.report_reached(goal, start, query.best);
    query.count_expansion(start, 1);
    return true;
  }

  /// Finds where each end enters the hierarchy.
  void link_ends(QueryState& query) {
    query.report_side(backward);
    query.report_reached(query.ends[backward], query.ends[backward], 0);
    for (const Side side : both_sides) {
      entrances_[side].clear();
      if (space_) {
        link_cell(side, query);
      } else {
        entrances_[side].push_back(
            {0, {index_.graph.number(Graph::node(query.ends[side])), query.packed_ends[side]}});
      }
    }
    if (space_ && gateways_[forward].size() + gateways_[backward].size() > 2) cross_between_gateways(query);
  }

  /// A cell enters at its own links and at those of its gateways.
  void link_cell(Side side, const QueryState& query) {
    const Point end = query.ends[side];
    std::vector<PackedPoint>& gateways = gateways_[side];
    gateways.assign({query.packed_ends[side]});
    for (std::size_t i = 0; i < gateways.size(); ++i) {
      const PackedPoint gateway = gateways[i];
      const Point from = packing_.unpack(gateway);
      const Cost to_gateway = space_->distance(end, from);
      links_->for_each(from, [&](const Links::Link& link) {
        if (link.node == Links::gateway) {
          if (i == 0) gateways.push_back(link.point);
          return;
        }
        const Cost cost = to_gateway + space_->distance(from, packing_.unpack(link.point));
        entrances_[side].push_back({cost, {link.node, gateway}});
      });
    }
  }

  /// The locality filter: whether the two sides can meet only in the top.
  bool are_far_apart() {
    if (!lookups_) return false;
    const auto regions = [&](Side side) { return (*lookups_)[side].begin(entrances_[side]); };
    return (regions(forward) & regions(backward)) == 0;
  }

  /// In place of climbing, for ends that are far apart.
  AccessNodes look_up(QueryState& query) {
    std::array<AccessLookup, 2>& lookups = *lookups_;
    for (AccessLookup& lookup : lookups) lookup.merge();
    AccessNodes access_nodes;
    for (const Side side : both_sides)
      access_nodes[side] = lookups[side].finish(lookups[opposite(side)], query);
    return access_nodes;
  }

  /// Searches upward from both ends.
  AccessNodes climb(QueryState& query) {
    for (UpwardSearch& side : sides_) side.clear();
    for (const Side side : both_sides) {
      query.report_side(side);
      for (const auto [cost, source] : entrances_[side]) {
        if (!sides_[side].enter(source, cost) || query.observer == nullptr) continue;
        const Point point = packing_.unpack(index_.graph.packed_point(source.node));
        if (point != query.ends[side]) query.report_reached(point, query.ends[side], cost);
      }
      sides_[side].open_new_nodes(sides_[opposite(side)], query);
      if (has_subgoals()) query.count_expansion(query.ends[side], entrances_[side].size());
    }
    AccessNodes access_nodes;
    for (const Side side : both_sides) access_nodes[side] = sides_[side].sweep(sides_[opposite(side)], query);
    return access_nodes;
  }

  void cross_table(const AccessNodes& access_nodes, QueryState& query) const {
    TableLookup top(index_.top, packing_, access_nodes);
    if (space_) {
      top.prune(query, [&](PackedPoint point, Side side) {
        return space_->distance(packing_.unpack(point), query.ends[side]);
      });
    }
    top.cross(query);
  }

  /// A path between gateways that free space joins need not pass through any node.
  void cross_between_gateways(QueryState& query) const {
    for (const PackedPoint first : gateways_[forward]) {
      for (const PackedPoint last : gateways_[backward]) {
        const Point from = packing_.unpack(first);
        const Point to = packing_.unpack(last);
        const Cost cost = space_->distance(query.ends[forward], from) + space_->distance(from, to) +
                          space_->distance(to, query.ends[backward]);
        if (cost >= query.best || !space_->is_reachable(from, to)) continue;
        query.best = cost;
        query.crossing = {first, last};
      }
    }
  }

  const Index& index_;
  PointPacking packing_;
  const Links* links_;
  std::optional<FreeSpace> space_;
  std::array<UpwardSearch, 2> sides_;
  /// By side: the end itself, then its gateways.
  std::array<std::vector<PackedPoint>, 2> gateways_;
  std::array<std::vector<Entrance>, 2> entrances_;
  PathUnpacker unpacker_;
  std::optional<std::array<AccessLookup, 2>> lookups_;
  std::optional<CoreSearch> core_;
};

}  // namespace

std::unique_ptr<Searcher> make_searcher(MapAccess& map, CoreLimit limit) {
  std::optional<FreeSpace> space;
  if (std::holds_alternative<Grid>(map.domain())) {
    space.emplace(map.grid(), GridMoves::of(map));
  }
  const std::string key = "hierarchy " + std::to_string(limit.arcs) + " " + std::to_string(limit.arcs_a_node);
  const Index& index =
      space ? map.shared(key, [&, steps = GridSteps(map)] { return Index::of(*space, steps, limit); })
            : map.shared("hierarchy", [&] { return Index::of(map.graph()); });
  return std::make_unique<HierarchySearcher>(index, space);
}

}  // namespace starbench::hierarchy
