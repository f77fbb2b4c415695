#pragma once

#include <algorithm>
#include <utility>

#include "algorithms/open_lists/open_list.hpp"
#include "algorithms/registry/searcher.hpp"
#include "algorithms/search/priority.hpp"
#include "algorithms/search/search_tree.hpp"
#include "algorithms/search/successor_rule.hpp"

namespace starbench {

template <class H>
concept Estimator = requires(const H heuristic, Point point) {
  { heuristic(point, point) } -> std::same_as<Cost>;
};

/// When a second path to a node replaces the first.
enum class Replace : std::uint8_t {
  never,              ///< Breadth-first and greedy search.
  if_cheaper,         ///< Until the node is expanded: Dijkstra and A*.
  if_cheaper_reopen,  ///< Even after it.
  always,             ///< Until the node is expanded: depth-first search.
};

/// The textbook loop. Dijkstra, A*, greedy, breadth-first and depth-first search differ only in its parts.
template <SuccessorRule Rule, Estimator H, OpenList Open>
class BestFirst final : public Searcher {
 public:
  BestFirst(Rule rule, H heuristic, const Priority& priority, Replace replace)
      : rule_(std::move(rule)),
        heuristic_(std::move(heuristic)),
        priority_(priority),
        replace_(replace),
        tree_(rule_.size()),
        open_(rule_.size()) {}

  [[gnu::flatten]] void search(Query query, SearchResult& result, Observer* observer) override {
    Counters counters;
    const auto reach = [&](NodeId node, Point at, NodeId parent, Cost g) {
      SearchTree::Node& record = tree_.attach(node, parent, g);
      if (replace_ == Replace::never) record.fix();
      const Cost h = heuristic_(at, query.goal);
      const OpenEntry entry = priority_.rank(node, at, g, h);
      open_.push(entry);
      if (observer != nullptr) [[unlikely]]
        observer->reached(at, rule_.point(parent), g, h, entry.f);
    };
    const auto count_reached = [&] {
      counters.touched = tree_.touched();
      counters.peak_open = std::max<std::uint64_t>(counters.peak_open, open_.size());
    };

    const NodeId start = rule_.node(query.start);
    const NodeId goal = rule_.node(query.goal);
    const Cost always =
        replace_ == Replace::always ? -1 : 0;  // An offer of -1 beats any node that is not fixed.
    result.path.clear();
    priority_.begin(query);
    reach(start, query.start, start, 0);
    count_reached();

    while (open_.size() > 0) {
      const NodeId node = open_.pop();
      SearchTree::Node& record = tree_[node];
      if (record.closed) continue;
      if (node == goal) {
        tree_.walk_to_root(goal, [&](NodeId step) { result.path.push_back(rule_.point(step)); });
        std::ranges::reverse(result.path);
        break;
      }
      record.closed = true;
      if (replace_ != Replace::if_cheaper_reopen) record.fix();
      counters.reopened += std::exchange(record.ever_expanded, true) ? 1 : 0;
      counters.expanded += 1;

      const Cost g = record.g();
      counters.generated += rule_.expand(
          node, record.parent, query.goal,
          [&](NodeId next, Cost step) { return ((g + step) | always) < tree_[next].to_beat; },
          [&](NodeId next, Point at, Cost step) { reach(next, at, node, g + step); });
      count_reached();
      if (observer != nullptr) [[unlikely]]
        observer->expanded(rule_.point(node), Counters(counters));
    }

    result.counters = counters;
    tree_.clear();
    open_.clear();
  }

  std::size_t working_bytes() const override { return tree_.bytes() + open_.bytes(); }

 private:
  Rule rule_;
  H heuristic_;
  Priority priority_;
  Replace replace_;
  SearchTree tree_;
  Open open_;
};

}  // namespace starbench
