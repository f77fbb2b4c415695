#pragma once

#include "algorithms/domain/graph.hpp"
#include "harness/core/space/testing/trial.hpp"

namespace starbench::spaces {

/// What a suite's graph has, and so what a planner for it may rely on.
struct GraphStyle {
  enum class HValues : std::uint8_t { none, admissible, consistent };

  bool has_names = false;
  bool has_whole_weights = true;
  /// Set if it has coordinates. No edge weighs less than this many times its length.
  std::optional<double> weight_per_length;
  HValues h_values = HValues::none;
};

/// A generated graph. Where it has h values its weights are whole quarters, so that their sums are exact.
struct TestGraph final : core::TestMap {
  GraphStyle style;
  NodeId size = 0;
  bool directed = false;
  std::vector<Graph::Edge> edges;
  /// Each is empty, or by node. Where there are h values, all queries have one goal.
  std::vector<Graph::Coordinates> coordinates;
  std::vector<double> h;

  /// The least that the style lets an edge weigh.
  double least_weight(NodeId from, NodeId to) const;
  /// By node, and infinite where there is no path.
  std::vector<double> distances_to(NodeId goal) const;

  std::shared_ptr<const core::Space> space() const override;
  NodeId node_count() const override { return size; }
  std::string description() const override;
  std::vector<std::string> suite_lines() const override;

  std::vector<int> part_counts() const override;
  std::optional<core::Trial> simplified(std::size_t way, int first, int count,
                                        const core::Trial& trial) const override;
  core::Trial mutated(Random& random, std::vector<Query> queries) const override;
};

}  // namespace starbench::spaces
