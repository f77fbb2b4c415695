#include "harness/pages/graph_layout.hpp"

#include <algorithm>
#include <cmath>

namespace starbench {
namespace {

using Places = std::vector<Graph::Coordinates>;

Places in_columns(const Graph& graph, NodeId start) {
  const Graph reversed = graph.reversed();
  std::vector<std::vector<NodeId>> columns;
  std::vector<bool> placed(graph.size());
  const auto spread_from = [&](NodeId root) {
    if (placed[root]) return;
    placed[root] = true;
    std::vector<NodeId> level{root};
    for (std::size_t depth = 0; !level.empty(); ++depth) {
      if (depth == columns.size()) columns.emplace_back();
      columns[depth].insert(columns[depth].end(), level.begin(), level.end());
      std::vector<NodeId> next;
      for (const NodeId node : level) {
        for (const Graph* side : {&graph, &reversed}) {
          for (const Graph::Arc& arc : side->arcs(node)) {
            if (!placed[arc.to]) next.push_back(arc.to);
            placed[arc.to] = true;
          }
        }
      }
      level = std::move(next);
    }
  };
  spread_from(start);
  for (NodeId node = 0; node < graph.size(); ++node) spread_from(node);

  std::size_t tallest = 0;
  for (const auto& column : columns) tallest = std::max(tallest, column.size());
  const double spacing = std::max(1.4, static_cast<double>(tallest) / static_cast<double>(columns.size()));
  Places places(graph.size());
  for (std::size_t x = 0; x < columns.size(); ++x) {
    for (std::size_t y = 0; y < columns[x].size(); ++y) {
      places[columns[x][y]] = {static_cast<double>(x) * spacing,
                               static_cast<double>(y) - static_cast<double>(columns[x].size()) / 2};
    }
  }
  return places;
}

/// North up, and scaled for the mean density of the nodes.
Places by_coordinates(const Graph& graph) {
  Places places(graph.coordinates().begin(), graph.coordinates().end());
  const auto [west, east] = std::ranges::minmax(places, {}, &Graph::Coordinates::x);
  const auto [south, north] = std::ranges::minmax(places, {}, &Graph::Coordinates::y);
  const double extent = std::max(east.x - west.x, north.y - south.y);
  const double scale = extent > 0 ? 2 * std::sqrt(graph.size()) / extent : 1;
  for (Graph::Coordinates& place : places) place = {place.x * scale, -place.y * scale};
  return places;
}

}  // namespace

GraphLayout lay_out(const Graph& graph, NodeId start) {
  constexpr double margin = 0.75;
  const Places places = graph.coordinates().empty() ? in_columns(graph, start) : by_coordinates(graph);
  const auto [left, right] = std::ranges::minmax(places, {}, &Graph::Coordinates::x);
  const auto [top, bottom] = std::ranges::minmax(places, {}, &Graph::Coordinates::y);
  GraphLayout layout{.width = static_cast<float>(right.x - left.x + 2 * margin),
                     .height = static_cast<float>(bottom.y - top.y + 2 * margin)};
  for (const Graph::Coordinates& place : places) {
    layout.places.push_back(
        {static_cast<float>(place.x - left.x + margin), static_cast<float>(place.y - top.y + margin)});
  }
  return layout;
}

}  // namespace starbench
