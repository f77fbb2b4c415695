#include "algorithms/hierarchy/contraction/contraction.hpp"

#include <algorithm>
#include <utility>

#include "algorithms/hierarchy/contraction/witness_search.hpp"
#include "algorithms/support/cancellation.hpp"
#include "algorithms/support/random.hpp"

namespace starbench::hierarchy {
namespace {

using Arc = Overlay::Arc;

// How many nodes a witness search may expand after its start: to estimate a node's importance, and to
// contract it. A lower bound makes expansions cheaper, so it affords more.
constexpr int expansions_to_estimate = 0;
constexpr int expansions_to_contract = 50;
constexpr int expansions_with_bound = 200;

// A node's importance is a weighted sum of its level, its arcs, and the arcs and hops that contracting it
// would add for each one that it would remove. The least important nodes go first.
constexpr std::int64_t per_level = 1000;
constexpr std::int64_t per_arc = 300;
constexpr std::int64_t per_arc_ratio = 1000;
constexpr std::int64_t per_hop_ratio = 2000;

/// A node with more ways through it is taken to need no shortcuts when its importance is estimated.
constexpr std::size_t max_pairs_to_simulate = 100'000;

/// A round contracts about one node in this many.
constexpr std::size_t round_divisor = 10;
constexpr std::size_t max_sample_size = 1000;

/// Works in rounds, each of which takes the least important nodes in the order of their numbers. Near nodes
/// have near numbers, so that misses the cache far less often than a priority queue would.
class Contractor {
 public:
  Contractor(Overlay& graph, const LowerBound* lower_bound, std::size_t spare_arcs, CoreLimit limit,
             Effort effort)
      : graph_(graph),
        witnesses_(graph, lower_bound),
        max_arcs_(2 * graph.remaining_arcs() + spare_arcs),
        limit_(limit),
        removal_expansions_(lower_bound != nullptr && effort == Effort::high ? expansions_with_bound
                                                                             : expansions_to_contract),
        tenths_left_to_update_(effort == Effort::high ? 7 : 4),
        levels_(graph.size()),
        is_stale_(graph.size(), true) {
    order_.reserve(graph.size());
    remaining_.reserve(graph.size());
    for (NodeId node = 0; node < graph.size(); ++node) {
      remaining_.push_back({0, static_cast<std::uint32_t>(Random(node).next()), node});
    }
  }

  std::vector<NodeId> run() {
    while (goes_on()) {
      // A round checks a node when its turn comes, and so never finds one that has become less important.
      for (Candidate& candidate : remaining_) update(candidate);
      const std::size_t rest = remaining_.size() * tenths_left_to_update_ / 10;
      while (remaining_.size() > rest && goes_on()) run_round();
    }
    return std::move(order_);
  }

 private:
  struct Candidate {
    std::int64_t importance;
    /// Scatters ties, which would otherwise eat a path from one end.
    std::uint32_t tie_key;
    NodeId node;
    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };
  struct Shortcut {
    NodeId from;
    Arc arc;
  };

  bool goes_on() const {
    const std::size_t nodes = graph_.size() - order_.size();
    return nodes > 0 && graph_.remaining_arcs() <= std::max(limit_.arcs, limit_.arcs_a_node * nodes);
  }

  void update(Candidate& candidate) {
    if (is_stale_[candidate.node]) candidate.importance = importance(candidate.node);
    is_stale_[candidate.node] = false;
  }

  /// The most important candidate that the next round may take, judged from a sample.
  Candidate last_of_round() const {
    std::vector<Candidate> sample;
    const std::size_t stride = remaining_.size() / max_sample_size + 1;
    for (std::size_t i = 0; i < remaining_.size(); i += stride) sample.push_back(remaining_[i]);
    const auto last = sample.begin() + sample.size() / round_divisor;
    std::ranges::nth_element(sample, last);
    return *last;
  }

  void run_round() {
    const Candidate last = last_of_round();
    std::size_t kept = 0;
    for (Candidate candidate : remaining_) {
      if (candidate <= last) update(candidate);
      if (candidate <= last && goes_on()) {
        remove(candidate.node);
      } else {
        remaining_[kept++] = candidate;
      }
    }
    remaining_.resize(kept);
  }

  /// Those by which a shortest path may go on after `entry`. The result lasts until the next call.
  std::span<const Arc> allowed_exits(HalfTurn entry, std::span<const Arc> exits) {
    if (entry.is_free()) return exits;
    allowed_exits_.resize(std::max(allowed_exits_.size(), exits.size()));
    std::size_t count = 0;
    for (const Arc& exit : exits) {
      allowed_exits_[count] = exit;
      count += entry.allows(exit.near) ? 1 : 0;
    }
    return std::span(allowed_exits_).first(count);
  }

  void find_shortcuts(NodeId node, int max_expansions) {
    shortcuts_.clear();
    const std::span<const Arc> outgoing = graph_.arcs(forward, node);
    exits_.assign(outgoing.begin(), outgoing.end());
    std::ranges::sort(exits_, {}, [](const Arc& arc) { return std::pair(arc.cost, arc.to); });
    const std::span<const Arc> entries = graph_.symmetric() ? exits_ : graph_.arcs(backward, node);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      throw_if_cancelled();
      const Arc& entry = entries[i];
      const auto exits =
          allowed_exits(entry.near, std::span(exits_).first(graph_.symmetric() ? i : exits_.size()));
      for (const Arc& exit : witnesses_.unwitnessed(node, entry, exits, max_expansions)) {
        const Cost cost = entry.cost + exit.cost;
        if (cost >= max_path_cost) continue;
        shortcuts_.push_back({entry.to, {cost, exit.to, node, entry.hops + exit.hops, entry.far, exit.far}});
      }
    }
  }

  std::int64_t importance(NodeId node) {
    throw_if_cancelled();
    shortcuts_.clear();
    if (graph_.arcs(forward, node).size() * graph_.arcs(backward, node).size() <= max_pairs_to_simulate) {
      find_shortcuts(node, expansions_to_estimate);
    }
    std::int64_t arcs = 1;
    std::int64_t hops = 1;
    for (const Side side : both_sides) {
      arcs += std::ssize(graph_.arcs(side, node));
      for (const Arc& arc : graph_.arcs(side, node)) hops += arc.hops;
    }
    const std::int64_t twins = graph_.symmetric() ? 2 : 1;
    std::int64_t new_hops = 0;
    for (const Shortcut& shortcut : shortcuts_) new_hops += twins * shortcut.arc.hops;
    const std::int64_t new_arcs = twins * std::ssize(shortcuts_);
    return per_level * levels_[node] + per_arc * arcs + per_arc_ratio * new_arcs / arcs +
           per_hop_ratio * new_hops / hops;
  }

  void remove(NodeId node) {
    find_shortcuts(node, removal_expansions_);
    graph_.remove(node);
    for (const Shortcut& shortcut : shortcuts_) graph_.add(shortcut.from, shortcut.arc);
    for (const Side side : both_sides) {
      for (const Arc& arc : graph_.arcs(side, node)) {
        levels_[arc.to] = std::max(levels_[arc.to], levels_[node] + 1);
        is_stale_[arc.to] = true;
      }
    }
    order_.push_back(node);
    if (graph_.remaining_arcs() > max_arcs_) {
      throw Inapplicable("this graph needs too many shortcuts for a hierarchy; try bidirectional-dijkstra");
    }
  }

  Overlay& graph_;
  WitnessSearch witnesses_;
  std::size_t max_arcs_;
  CoreLimit limit_;
  int removal_expansions_;
  /// All importances are updated whenever their number has fallen to this share.
  std::size_t tenths_left_to_update_;
  std::vector<std::uint32_t> levels_;
  /// By node: whether a neighbour has been removed since its importance was estimated.
  std::vector<bool> is_stale_;
  std::vector<Candidate> remaining_;
  std::vector<NodeId> order_;
  std::vector<Arc> exits_;
  std::vector<Arc> allowed_exits_;
  std::vector<Shortcut> shortcuts_;
};

}  // namespace

std::vector<NodeId> contract(Overlay& graph, const LowerBound* lower_bound, std::size_t spare_arcs,
                             CoreLimit limit, Effort effort) {
  return Contractor(graph, lower_bound, spare_arcs, limit, effort).run();
}

NodeId append_core(const Overlay& graph, std::vector<NodeId>& order) {
  const auto core_size = static_cast<NodeId>(graph.size() - order.size());
  std::vector<bool> is_removed(graph.size());
  for (const NodeId node : order) is_removed[node] = true;
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (!is_removed[node]) order.push_back(node);
  }
  return core_size;
}

}  // namespace starbench::hierarchy
