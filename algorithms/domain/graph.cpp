#include "algorithms/domain/graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "algorithms/support/bytes.hpp"

namespace starbench {
namespace {

/// The finest power of ten at which every path fits and every value still rounds to its written digits.
Cost choose_units(NodeId size, std::span<const Graph::Edge> edges, std::span<const double> table) {
  double total = 0;
  double largest = 0;
  for (const Graph::Edge& edge : edges) {
    if (edge.from >= size || edge.to >= size) throw Refusal("an edge names a node that does not exist");
    if (!(edge.weight >= 0)) throw Refusal("an edge weight must not be negative");
    total += edge.weight;
    largest = std::max(largest, edge.weight);
  }
  for (const double estimate : table) {
    if (!(estimate >= 0)) throw Refusal("an h value must not be negative");
    largest = std::max(largest, estimate);
  }
  for (Cost units = 1'000'000'000'000; units >= 1; units /= 10) {
    const auto scale = static_cast<double>(units);
    if (total * scale < static_cast<double>(max_path_cost) && largest * scale < 0x1p50) return units;
  }
  throw Refusal("path costs on this graph could overflow; scale its weights down");
}

}  // namespace

template <class ForEachArc>
void Graph::fill(NodeId size, ForEachArc for_each_arc) {
  // Counts sit two places on, so that placing the arcs leaves each row's start behind.
  first_arc_.assign(std::size_t{size} + 2, 0);
  for_each_arc([&](NodeId from, Arc) { ++first_arc_[from + 2]; });
  std::partial_sum(first_arc_.begin(), first_arc_.end(), first_arc_.begin());
  arcs_.resize(first_arc_.back());
  for_each_arc([&](NodeId from, Arc arc) { arcs_[first_arc_[from + 1]++] = arc; });
  first_arc_.pop_back();
}

Graph::Graph(NodeId size, std::span<const Edge> edges, bool directed, std::span<const double> table,
             std::vector<Coordinates> coordinates)
    : coordinates_(std::move(coordinates)),
      directed_(directed),
      units_per_length_(choose_units(size, edges, table)) {
  if (size >= NodeId{1} << 31 || edges.size() >= std::size_t{1} << 31)
    throw Refusal("the graph is too large");
  if ((!table.empty() && table.size() != size) || (!coordinates_.empty() && coordinates_.size() != size)) {
    throw Refusal("a table or a list of coordinates must cover every node");
  }
  const auto to_cost = [scale = static_cast<double>(units_per_length_)](double value) -> Cost {
    return std::llround(value * scale);
  };
  fill(size, [&](auto add) {
    for (const Edge& edge : edges) {
      const Cost cost = to_cost(edge.weight);
      add(edge.from, Arc{edge.to, cost});
      if (!directed && edge.from != edge.to) add(edge.to, Arc{edge.from, cost});
    }
  });
  table_.resize(table.size());
  std::ranges::transform(table, table_.begin(), to_cost);
}

double Graph::length(Cost cost) const {
  // In lowest terms both numbers convert exactly, so 0.1 + 0.2 comes back as 0.3.
  const Cost divisor = std::gcd(cost, units_per_length_);
  const Cost numerator = cost / divisor;
  const Cost denominator = units_per_length_ / divisor;
  return static_cast<double>(numerator) / static_cast<double>(denominator);
}

Graph Graph::reversed() const {
  Graph result;
  result.directed_ = directed_;
  result.units_per_length_ = units_per_length_;
  result.fill(size(), [&](auto add) {
    for (NodeId from = 0; from < size(); ++from) {
      for (const Arc& arc : arcs(from)) add(arc.to, Arc{from, arc.cost});
    }
  });
  return result;
}

std::size_t Graph::bytes() const { return bytes_of(first_arc_, arcs_, table_, coordinates_); }

}  // namespace starbench
