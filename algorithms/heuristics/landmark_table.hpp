#pragma once

#include <algorithm>
#include <vector>

#include "algorithms/registry/components.hpp"
#include "algorithms/support/bytes.hpp"

namespace starbench {

/// Each node's distances from a few landmarks, and to them if the graph is directed. By the triangle
/// inequality, the difference between two nodes' distances is a consistent lower bound on the way between
/// them.
///
/// Each connected part has its own landmarks, which share the table's columns with those of the others.
class LandmarkTable {
 public:
  LandmarkTable(MapAccess& map, std::size_t count);
  /// The shared table with the `count` that the settings ask for.
  static const LandmarkTable& of(const Settings& settings, MapAccess& map);

  Cost lower_bound(NodeId from, NodeId to) const {
    const Cost* a = &distances_[from * columns_];
    const Cost* b = &distances_[to * columns_];
    Cost most = 0;
    Cost least = 0;
    for (std::size_t i = 0; i < columns_; ++i) {
      most = std::max(most, b[i] - a[i]);
      least = std::min(least, b[i] - a[i]);
    }
    return directed_ ? most : std::max(most, -least);
  }

  const Cost* row(NodeId node) const { return &distances_[node * columns_]; }
  std::size_t columns() const { return columns_; }
  std::size_t bytes() const { return bytes_of(distances_); }

 private:
  template <class Rule>
  void fill(MapAccess& map, std::size_t count);

  bool directed_;
  std::size_t columns_;
  /// A row a node. Distances to a landmark are negated, so that one formula serves both kinds of column.
  std::vector<Cost> distances_;
};

}  // namespace starbench
