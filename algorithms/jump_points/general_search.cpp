#include "algorithms/jump_points/general_search.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "algorithms/heuristics/entry.hpp"
#include "algorithms/jump_points/goal_view.hpp"
#include "algorithms/jump_points/terrain/terrain_rule.hpp"

namespace starbench::jump_points {
namespace {

/// The successor rule that jumps.
class JumpRule {
 public:
  JumpRule(const Grid& grid, const BitRows& rows, const Scanner& scanner, const JumpTable* table)
      : grid_(grid),
        rows_(rows),
        table_(table),
        geometry_(grid),
        view_(rows, geometry_, {}),
        scanner_(scanner) {}

  NodeId size() const { return grid_.size(); }
  NodeId node(Point point) const { return grid_.node(point); }
  Point point(NodeId node) const { return grid_.point(node); }

  template <class Wanted, class Visit>
  std::size_t expand(NodeId from, NodeId parent, Point goal, Wanted wanted, Visit visit) {
    const Point at = point(from);
    const std::span<const Jump> jumps = successors(at, point(parent), goal);
    for (const Jump jump : jumps) {
      const Point next = unpack(jump.cell);
      if (wanted(node(next), jump.cost)) visit(node(next), next, jump.cost);
    }
    return jumps.size();
  }

 private:
  // One copy serves the loop of every open list.
  [[gnu::noinline]] std::span<const Jump> successors(Point at, Point parent, Point goal) {
    if (at == parent) view_ = GoalView(rows_, geometry_, goal);
    if (view_.clear_from(at)) {
      jumps_[0] = {.cell = pack(goal), .cost = geometry_.distance(at, goal)};
      return {jumps_.data(), 1};
    }
    if (at == parent) return scanner_.jumps_from(at, scanner_.departure(at, no_heading));
    const Heading arrival = geometry_.arrival(parent, at);
    if (table_ == nullptr) return scanner_.jumps_from(at, scanner_.departure(at, arrival));
    const std::span<const JumpTable::Entry> entries = table_->entries(table_->departure(at, arrival));
    std::ranges::transform(entries, jumps_.begin(), [&](auto entry) { return table_->jump(entry); });
    return {jumps_.data(), entries.size()};
  }

  const Grid& grid_;
  const BitRows& rows_;
  const JumpTable* table_;
  Geometry geometry_;
  GoalView view_;
  std::array<Jump, most_jumps> jumps_{};
  Scanner scanner_;
};

/// Makes a path of jump points into one of straight runs.
class WithTurns final : public Searcher {
 public:
  WithTurns(const Grid& grid, std::unique_ptr<Searcher> search, std::size_t rule_bytes)
      : geometry_(grid), search_(std::move(search)), rule_bytes_(rule_bytes) {}

  void search(Query query, SearchResult& result, Observer* observer) override {
    search_->search(query, jumps_, observer);
    result.counters = jumps_.counters;
    geometry_.add_turns(jumps_.path, result.path);
  }

  std::size_t working_bytes() const override { return search_->working_bytes() + rule_bytes_; }

 private:
  Geometry geometry_;
  std::unique_ptr<Searcher> search_;
  std::size_t rule_bytes_;
  SearchResult jumps_;
};

template <SuccessorRule Rule>
std::unique_ptr<Searcher> search_by(Rule rule, std::size_t rule_bytes, const Settings& settings,
                                    MapAccess& map, const Registry& registry) {
  Estimate estimate = registry.heuristic(settings.text("heuristic")).make(settings, map);
  const Replace replace = settings.flag("reopen") ? Replace::if_cheaper_reopen : Replace::if_cheaper;
  return std::make_unique<WithTurns>(map.grid(),
                                     make_best_first(std::move(rule), std::move(estimate), settings,
                                                     Priority(settings, map.domain()), replace),
                                     rule_bytes);
}

}  // namespace

std::unique_ptr<Searcher> make_general_search(const Settings& settings, MapAccess& map,
                                              const Registry& registry, const BitRows& rows,
                                              const Scanner& scanner, const JumpTable* table) {
  return search_by(JumpRule(map.grid(), rows, scanner, table), 0, settings, map, registry);
}

std::unique_ptr<Searcher> make_terrain_search(const Settings& settings, MapAccess& map,
                                              const Registry& registry, Pruning pruning) {
  const GridSteps grid_steps(map);
  const RunTable& table = map.shared("terrain runs", [&] { return RunTable(map.grid(), grid_steps); });
  TerrainRule rule(map.grid(), table, pruning);
  const std::size_t rule_bytes = rule.bytes();
  return search_by(std::move(rule), rule_bytes, settings, map, registry);
}

}  // namespace starbench::jump_points
