#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "harness/core/space/geometry.hpp"

namespace starbench::core {

/// Finds optima with Boost.Graph's Dijkstra, for one thread. Its space must outlive it.
class Oracle {
 public:
  virtual ~Oracle() = default;
  /// Nothing if there is no path.
  virtual std::optional<Cost> optimum(Query query) = 0;
};

/// Dijkstra with no speed-up. Where it disagrees with the fast oracle or the cache, it is believed.
class PlainOracle : public Oracle {
 public:
  /// Empty if there is none.
  virtual Path optimal_path(Query query) = 0;
};

/// What threads share to find many optima on one map quickly. Its space must outlive it.
class FastOracle {
 public:
  virtual ~FastOracle() = default;
  /// Safe from any thread. This object must outlive the result.
  virtual std::unique_ptr<Oracle> for_one_thread() = 0;
};

/// The nodes and steps that a search moves on, as the checker sees them. Heuristics are audited against it.
class StepGraph {
 public:
  struct Step {
    NodeId to;
    Cost cost;
  };

  virtual ~StepGraph() = default;
  /// Overwrites `steps`.
  virtual void steps_from(NodeId node, std::vector<Step>& steps) const = 0;
  /// By node, the cost of reaching `goal`, or `infinite_cost`.
  virtual std::vector<Cost> distances_to(NodeId goal) const = 0;
};

}  // namespace starbench::core
