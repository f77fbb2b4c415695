#pragma once

#include <variant>

#include "algorithms/domain/graph.hpp"
#include "algorithms/domain/grid.hpp"

namespace starbench {

/// What a search runs on.
using Domain = std::variant<Grid, Graph>;

inline double length_of(const Domain& domain, Cost cost) {
  return std::visit([cost](const auto& d) { return d.length(cost); }, domain);
}
inline NodeId node_count(const Domain& domain) {
  return std::visit([](const auto& d) { return d.size(); }, domain);
}
inline NodeId node_of(const Domain& domain, Point point) {
  return std::visit([point](const auto& d) { return d.node(point); }, domain);
}
inline Point point_of(const Domain& domain, NodeId node) {
  return std::visit([node](const auto& d) { return d.point(node); }, domain);
}

}  // namespace starbench
