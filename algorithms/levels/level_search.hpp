#pragma once

#include <algorithm>
#include <utility>

#include "algorithms/levels/cell_tree.hpp"
#include "algorithms/registry/components.hpp"
#include "algorithms/support/avx2.hpp"
#include "algorithms/support/cancellation.hpp"

namespace starbench {

/// The loop of BestFirst, tuned for a uniform grid and an f that never falls.
template <Frontier F>
class LevelSearch final : public Searcher {
 public:
  /// `estimate` only tells an observer of h.
  LevelSearch(MapAccess& map, F frontier, Estimate estimate)
      : grid_(map.grid()), tree_(map), frontier_(std::move(frontier)), estimate_(std::move(estimate)) {}

  void search(Query query, SearchResult& result, Observer* observer) override {
    if (observer != nullptr) return run<true, false>(tree_, frontier_, query, result, observer);
    const auto run_unobserved = [&](auto at_once) {
      run<false, at_once>(tree_, frontier_, query, result, nullptr);
    };
    if constexpr (PushesAtOnce<F>) {
      // With fewer than eight moves, branches are guessed well enough to be quicker.
      if (grid_.has_diagonals()) return with_avx2(run_unobserved);
    }
    run_unobserved(std::false_type());
  }

  void repair(std::span<const Point> changed) override { tree_.repair(changed); }
  std::size_t working_bytes() const override { return tree_.bytes() + frontier_.bytes(); }

 private:
  /// The tree and the frontier come as `__restrict` parameters, so that their fields can stay in registers.
  template <bool observed, bool at_once>
  [[gnu::flatten]] void run(CellTree& __restrict tree, F& __restrict frontier, Query query,
                            SearchResult& result, Observer* observer) const {
    const NodeId start = grid_.node(query.start);
    const NodeId goal = grid_.node(query.goal);
    const auto report = [&](NodeId cell, NodeId parent) {
      if constexpr (observed) report_reached(*observer, cell, parent, tree.g(cell), query.goal);
    };
    Counters counters{.peak_open = 1};
    std::uint64_t open = 1;
    result.path.clear();
    tree.begin(start);
    frontier.begin(query);
    report(start, start);

    for (NodeId cell = 0; frontier.pop(cell, [&](NodeId queued) { return tree.is_closed(queued); });) {
      if (cell == goal) {
        tree.walk_to_root(query.goal, query.start, [&](Point at) { result.path.push_back(at); });
        std::ranges::reverse(result.path);
        break;
      }
      throw_if_cancelled();
      if constexpr (at_once) {
        const CellTree::Expansion expansion = tree.expand_at_once(cell);
        frontier.push_at_once(expansion.improved);
        counters.generated += expansion.neighbours;
        open += expansion.new_cells;
      } else {
        tree.close(cell);
        counters.generated +=
            tree.expand<F::push_order>(cell, [&](std::size_t direction, NodeId next, bool is_new) {
              open += is_new ? 1 : 0;
              frontier.push(direction);
              report(next, cell);
            });
      }
      frontier.make_room();
      counters.expanded += 1;
      counters.peak_open = std::max(counters.peak_open, --open);
      if constexpr (observed) {
        counters.touched = counters.expanded + open;
        observer->expanded(grid_.point(cell), Counters(counters));
      }
    }
    counters.touched = counters.expanded + open;
    frontier.clear();
    result.counters = counters;
  }

  [[gnu::noinline]] void report_reached(Observer& observer, NodeId cell, NodeId parent, Cost g,
                                        Point goal) const {
    const Cost h = estimate_(grid_.point(cell), goal);
    observer.reached(grid_.point(cell), grid_.point(parent), g, h, g + h);
  }

  const Grid& grid_;
  CellTree tree_;
  F frontier_;
  Estimate estimate_;
};

}  // namespace starbench
