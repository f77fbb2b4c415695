#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/core/cause.hpp"
#include "harness/core/space/space.hpp"

namespace starbench::core {

/// A map made for an experiment, and the queries to ask of it.
struct Probe {
  std::shared_ptr<const Space> space;
  std::vector<Query> queries;
};

/// One way in which planners estimate the cost between two nodes.
struct Distance {
  using Between = std::function<double(NodeId, NodeId)>;

  /// The mistake that it is, if it overestimates under these rules.
  std::optional<Cause> mistake;
  /// In the user's units, were every multiplier 1. The space must outlive the result.
  std::function<Between(const Space&)> on;
  /// It makes the search Dijkstra's.
  bool is_zero = false;

  static Distance zero() {
    return {.on = [](const Space& /*space*/) { return [](NodeId /*from*/, NodeId /*to*/) { return 0.0; }; },
            .is_zero = true};
  }
};

/// Two ways to a goal on maps of one size, which tell a limit on nodes from one on a path's length.
struct NodeLimitProbes {
  /// Its nth query ends n steps along a passage with no branch, so any search expands about n nodes.
  Probe passage;
  /// The same, laid out another way.
  Probe turned_passage;
  /// Its one query has a short path, but any search first expands as many nodes as the passage has.
  Probe hall;
};

/// What a kind of map supplies to the experiments that find mistakes inside a search. Any part may be empty,
/// and the experiments that need it are then left out.
struct ProbeKit {
  /// The likeliest first. Empty where searches do not move on the space's step graph.
  std::vector<Distance> distances;
  /// The least multiplier on a map, by which a heuristic must be scaled.
  std::function<double(const Space&)> lightest;

  /// Maps on which rules that are nearly alike have different optimal paths, in one of `orientations`.
  std::function<std::vector<Probe>(int orientation)> rule_probes;
  static constexpr int orientations = 8;
  /// With a passage of at least that many steps.
  std::function<NodeLimitProbes(NodeId steps)> node_limit_probes;

  std::function<bool(const Space&)> is_square;
  /// The map made square, by adding walls or by cutting cells off. Each may throw Refusal.
  using Reshape = std::function<std::shared_ptr<const Space>(const Space&)>;
  Reshape padded_to_square;
  Reshape cut_to_square;
};

}  // namespace starbench::core
