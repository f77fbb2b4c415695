#include "harness/checks/diagnosis/models/model_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "algorithms/support/cancellation.hpp"

namespace starbench::checks {
namespace {

using Update = SearchModel::Update;
using Stop = SearchModel::Stop;

/// The planner's answer, by which a guided attempt breaks its ties.
struct Guide {
  std::vector<bool> is_on_path;
  double cost = 0;
};

/// One attempt at one query.
class ModelSearch {
 public:
  ModelSearch(const SearchModel& model, SeenMap& map, NodeId start, NodeId goal, int attempt,
              const Guide& guide)
      : model_(model),
        map_(map),
        guide_(guide),
        choices_(model, attempt, model.update != SearchModel().update && map.has_parallel_steps()),
        distance_(map.distance(*model.distance)),
        scale_(choices_.factor * (model.scales_by_lightest ? map.lightest() : 1)) {
    add_side(start, goal);
    if (model.is_two_sided()) add_side(goal, start);
    // Each permutation of eight neighbours serves for fewer too.
    Random shuffler(choices_.neighbour_order);
    for (std::size_t i = 1; i < order_.size() && choices_.neighbour_order != 0; ++i) {
      std::swap(order_[i], order_[shuffler.below(i + 1)]);
    }
  }

  /// Empty if it finds no path.
  std::vector<NodeId> run() {
    // Reopening can take time that is exponential in the size of a map.
    for (std::uint64_t left = 32 * std::uint64_t{map_.size()}; left > 0 && found_.empty(); --left) {
      throw_if_cancelled();
      if (!std::ranges::all_of(sides_, drop_outdated)) break;
      expand(next_side());
    }
    return std::move(found_);
  }

 private:
  enum class State : std::uint8_t { unseen, queued, expanded };
  struct Node {
    double g = 0;
    double priority = 0;
    NodeId parent = 0;
    State state = State::unseen;
  };
  struct Side {
    NodeId root;
    NodeId target;
    std::vector<Node> nodes;
    ModelQueue queue;
  };

  void add_side(NodeId root, NodeId target) {
    Side& side =
        sides_.emplace_back(Side{root, target, std::vector<Node>(map_.size()), ModelQueue(choices_.queue)});
    side.nodes[root] = {.parent = root, .state = State::queued};
    side.queue.push({key_of(scale_ * distance_(root, target)), 0, root});
  }

  /// Pops the entries of nodes that are already expanded. Returns whether any other is left.
  static bool drop_outdated(Side& side) {
    while (!side.queue.empty() && side.nodes[side.queue.top().node].state == State::expanded)
      side.queue.pop();
    return !side.queue.empty();
  }

  std::size_t next_side() {
    if (!model_.is_two_sided()) return 0;
    const ModelQueue& ahead = sides_[0].queue;
    const ModelQueue& behind = sides_[1].queue;
    const auto lower = [this](double forward, double backward) -> std::size_t {
      return forward == backward ? choices_.backward_first : backward < forward;
    };
    if (model_.turn == SearchModel::Turn::lower_key) return lower(ahead.top().key, behind.top().key);
    const std::size_t side =
        model_.turn == SearchModel::Turn::alternates
            ? (turns_++ + (choices_.backward_first ? 1 : 0)) % 2
            : lower(static_cast<double>(ahead.size()), static_cast<double>(behind.size()));
    return choices_.random.chance(choices_.lost_turns[side]) ? 1 - side : side;
  }

  void expand(std::size_t index) {
    Side& side = sides_[index];
    const NodeId from = side.queue.top().node;
    side.queue.pop();
    side.nodes[from].state = State::expanded;
    if (from == side.target || meets(index, from, Stop::takes_reached, Stop::takes_expanded)) {
      return offer(index, from, from);
    }
    std::span<const SeenMap::Step> steps = map_.steps(from, index == 1);
    if (choices_.merges_parallel_arcs) steps = cheapest_of(steps);
    const auto take = [&](SeenMap::Step step) {
      if (meets(index, step.to, Stop::generates_reached, Stop::generates_expanded)) {
        offer(index, from, step.to);
      } else {
        relax(side, from, step.to, map_.rounded(step.cost, model_.step_rounding));
      }
    };
    if (steps.size() > order_.size()) {
      // Only a graph's node has so many, and they keep their order.
      std::ranges::for_each(steps, take);
    } else {
      for (const std::size_t i : order_) {
        if (i < steps.size()) take(steps[i]);
      }
    }
    if (model_.stop == Stop::when_goal_is_queued && side.nodes[side.target].state != State::unseen) {
      offer(index, side.target, side.target);
    }
  }

  /// One step to each neighbour. The result lasts until the next call.
  std::span<const SeenMap::Step> cheapest_of(std::span<const SeenMap::Step> steps) {
    merged_.clear();
    for (const SeenMap::Step step : steps) {
      const auto parallel = std::ranges::find(merged_, step.to, &SeenMap::Step::to);
      if (parallel == merged_.end()) {
        merged_.push_back(step);
      } else {
        parallel->cost = std::min(parallel->cost, step.cost);
      }
    }
    return merged_;
  }

  /// Whether the search stops because the other side has that node, under either of two rules for stopping.
  bool meets(std::size_t index, NodeId node, Stop if_reached, Stop if_expanded) const {
    if (model_.stop != if_reached && model_.stop != if_expanded) return false;
    return sides_[1 - index].nodes[node].state >=
           (model_.stop == if_reached ? State::queued : State::expanded);
  }

  void relax(Side& side, NodeId from, NodeId to, double cost) {
    Node& node = side.nodes[to];
    const double g = side.nodes[from].g + cost;
    const bool is_queued = node.state == State::queued;
    const bool is_cheaper = node.state == State::unseen || g < node.g - map_.resolution();
    if (node.state == State::expanded && model_.closed == SearchModel::Closed::is_final) return;
    // A node that has had children must not get a dearer parent, which might be one of them.
    const bool takes_dearer =
        model_.update == Update::even_if_dearer && model_.closed == SearchModel::Closed::is_final;
    if (is_queued ? model_.update == Update::is_ignored || !(is_cheaper || takes_dearer) : !is_cheaper)
      return;

    node.g = g;
    if (node.state == State::unseen || model_.update != Update::keeps_parent) node.parent = from;
    if (node.state == State::expanded && model_.closed == SearchModel::Closed::relinks) return;
    if (is_queued && model_.update == Update::keeps_key) return;
    node.priority = priority_of(side, from, to, cost);
    if (is_queued && model_.corrupts_queue()) side.queue.overwrite_key(to, key_of(node.priority));
    if (is_queued && model_.corrupts_queue() && model_.update != Update::changes_key_and_requeues) return;
    node.state = State::queued;
    side.queue.push({key_of(node.priority), tie_of(to, g), to});
  }

  double priority_of(const Side& side, NodeId from, NodeId to, double cost) const {
    using enum SearchModel::Priority;
    const double h = scale_ * distance_(model_.priority == h_of_parent ? from : to, side.target);
    if (model_.priority == sums_estimates) return side.nodes[from].priority + cost + h;
    return model_.priority == h_alone ? h : side.nodes[to].g + h;
  }

  /// Sums that are equal but for rounding errors get one key.
  double key_of(double priority) const {
    return std::rint(map_.rounded(priority, model_.key_rounding) / map_.resolution());
  }

  double tie_of(NodeId node, double g) {
    // A guided attempt puts the nodes that are off the planner's path after all those on it.
    constexpr double last = 1e12;
    const double rank = choices_.is_guided && !guide_.is_on_path[node] ? last : 0;
    switch (choices_.ties) {
      using enum FreeChoices::Ties;
      case high_g:
        return rank - g;
      case low_g:
        return rank + g;
      case oldest:
        return rank + static_cast<double>(++pushes_);
      case newest:
        return rank - static_cast<double>(++pushes_);
      case by_node:
        return rank + node;
      case by_column:
        return rank + map_.place_of(node).x * 1e5 + map_.place_of(node).y;
      case random:
        return rank + choices_.random.below(1'000'000);
      case by_queue:
        break;
    }
    return rank;
  }

  /// Takes the path that joins `own`, on the side that is moving, to `other`. One expansion may offer
  /// several, of which a planner takes whichever it sees first.
  void offer(std::size_t index, NodeId own, NodeId other) {
    std::vector<NodeId> path = way_back(sides_[index], own);
    std::ranges::reverse(path);
    if (model_.is_two_sided()) {
      const std::vector<NodeId> rest = way_back(sides_[1 - index], other);
      path.insert(path.end(), rest.begin() + (own == other ? 1 : 0), rest.end());
      if (index == 1) std::ranges::reverse(path);
    }
    if (found_.empty() || (choices_.is_guided && std::abs(*map_.cost_of(path, model_.step_rounding) -
                                                          guide_.cost) <= map_.resolution())) {
      found_ = std::move(path);
    }
  }

  static std::vector<NodeId> way_back(const Side& side, NodeId from) {
    std::vector<NodeId> way{from};
    while (way.back() != side.root) {
      assert(way.size() <= side.nodes.size() && "parents form a tree");
      way.push_back(side.nodes[way.back()].parent);
    }
    return way;
  }

  const SearchModel& model_;
  SeenMap& map_;
  const Guide& guide_;
  FreeChoices choices_;
  const core::Distance::Between& distance_;
  double scale_;
  std::array<std::size_t, 8> order_{0, 1, 2, 3, 4, 5, 6, 7};
  std::vector<Side> sides_;
  std::uint64_t pushes_ = 0;
  std::uint64_t turns_ = 0;
  std::vector<NodeId> found_;
  std::vector<SeenMap::Step> merged_;
};

}  // namespace

core::Path model_path(const SearchModel& model, SeenMap& map, Query query) {
  const std::optional<NodeId> start = map.node_at(query.start);
  const std::optional<NodeId> goal = map.node_at(query.goal);
  core::Path path;
  if (!start || !goal) return path;
  for (const NodeId node : ModelSearch(model, map, *start, *goal, 0, {}).run()) {
    path.push_back(position_of(map.place_of(node)));
  }
  return path;
}

std::optional<int> attempt_that_matches(const SearchModel& model, SeenMap& map, Query query,
                                        const core::Path& path, int first, int end) {
  const std::optional<NodeId> start = map.node_at(query.start);
  const std::optional<NodeId> goal = map.node_at(query.goal);
  if (!start || !goal) return first;
  const std::optional<std::vector<NodeId>> nodes = map.nodes_of(path);
  if (!nodes || (!nodes->empty() && (nodes->front() != *start || nodes->back() != *goal)))
    return std::nullopt;
  const std::optional<double> cost = map.cost_of(*nodes, model.step_rounding);
  if (!cost) return std::nullopt;

  Guide guide{std::vector<bool>(map.size()), *cost};
  for (const NodeId node : *nodes) guide.is_on_path[node] = true;
  for (int attempt = first; attempt < end; ++attempt) {
    const std::vector<NodeId> found = ModelSearch(model, map, *start, *goal, attempt, guide).run();
    // No order of ties changes whether there is a path.
    if (found.empty() || nodes->empty())
      return found.empty() == nodes->empty() ? std::optional(attempt) : std::nullopt;
    if (std::abs(*map.cost_of(found, model.step_rounding) - *cost) <= map.resolution()) return attempt;
  }
  return std::nullopt;
}

}  // namespace starbench::checks
