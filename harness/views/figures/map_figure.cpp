#include "harness/views/figures/map_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "harness/core/space/drawing.hpp"
#include "harness/core/space/path_metrics.hpp"
#include "harness/support/packing.hpp"
#include "harness/support/text.hpp"
#include "harness/views/pages/scene_json.hpp"

namespace starbench::views {
namespace {

using Bounds = std::array<Position, 2>;

/// The shapes in view. Each has an index into the arrays that say when it was expanded.
struct Shapes {
  Bounds bounds;
  Json json;
  std::size_t count = 0;
  std::function<std::optional<std::size_t>(Point node)> index_of;
};

/// Around the points, with a margin, and no more than twice as long as wide unless the map is.
Bounds searched_part(const core::Scene& scene, std::span<const Position> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Position::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Position::y);
  const Position size{right.x - left.x, bottom.y - top.y};
  const double side = std::max(size.x, size.y);
  const double across = std::max(4 + side / 20, (side / 2 - size.x) / 2);
  const double down = std::max(4 + side / 20, (side / 2 - size.y) / 2);
  return {{{std::max(0.0, left.x - across), std::max(0.0, top.y - down)},
           {std::min(scene.width, right.x + across), std::min(scene.height, bottom.y + down)}}};
}

/// Square blocks of tiles each become one pixel, where there are too many.
Shapes tiles_in(const core::Tiling& tiling, Bounds wanted) {
  core::Box box{tiling.clamped(tiling.tile_at(wanted[0])), tiling.clamped(tiling.tile_at(wanted[1]))};
  if (tiling.is_staggered()) {
    // A corner of the sheet may lie nearest to the second tile. An even first one keeps the stagger as it is.
    box.first = {box.first.x & ~1, box.first.y & ~1};
    box.last = tiling.clamped({box.last.x + 1, box.last.y + 1});
  }
  const int block = 1 + (std::max(box.width(), box.height()) - 1) / 640;
  const int columns = (box.width() + block - 1) / block;
  const core::TerrainKey key(tiling);
  constexpr std::uint8_t wall = 255;
  std::vector<std::uint8_t> ground;
  for (int y = box.first.y; y <= box.last.y; y += block) {
    for (int x = box.first.x; x <= box.last.x; x += block) {
      const std::uint8_t cell = tiling.cells[tiling.index({x, y})];
      ground.push_back(cell == 0 ? wall : static_cast<std::uint8_t>(key.band_of(cell)));
    }
  }
  Json json{
      {"shape", "image"}, {"columns", columns}, {"ground", packed(ground)}, {"terrain", terrain_json(key)}};

  // Past this many, a tile's shape is too small to see.
  constexpr int most_polygons = 20'000;
  if (tiling.is_staggered() && block == 1 && box.width() * box.height() <= most_polygons) {
    std::vector<Position> centres;
    for (int y = box.first.y; y <= box.last.y; ++y) {
      for (int x = box.first.x; x <= box.last.x; ++x) centres.push_back(tiling.centre({x, y}));
    }
    json.update({{"shape", "polygons"},
                 {"centres", packed_points(centres)},
                 {"outline", packed_points(tiling.outline)}});
  }
  return {.bounds = tiling.bounds(box),
          .json = std::move(json),
          .count = ground.size(),
          .index_of = [=](Point tile) -> std::size_t {
            return (tile.y - box.first.y) / block * columns + (tile.x - box.first.x) / block;
          }};
}

/// Where there are too many nodes to tell apart, only an even sample of them is drawn, and no links.
Shapes network_in(const core::Network& network, Bounds bounds, const Domain& domain) {
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < network.positions.size(); ++node) {
    const auto [x, y] = network.positions[node];
    if (x >= bounds[0].x && x <= bounds[1].x && y >= bounds[0].y && y <= bounds[1].y) nodes.push_back(node);
  }
  constexpr std::size_t most_nodes = 100'000;
  constexpr std::size_t most_labelled = 40;
  const std::size_t stride = 1 + nodes.size() / most_nodes;
  std::unordered_map<NodeId, std::size_t> indexes;
  std::vector<Position> centres;
  Json json{{"shape", "network"}, {"directed", network.directed}};
  for (std::size_t i = 0; i < nodes.size(); i += stride) {
    indexes[nodes[i]] = centres.size();
    centres.push_back(network.positions[nodes[i]]);
    if (nodes.size() > most_labelled) continue;
    json["names"].push_back(
        printable(network.names.empty() ? std::to_string(nodes[i] + 1) : network.names[nodes[i]]));
  }
  std::vector<Position> links;
  for (const auto& [from, to, weight] : network.links) {
    if (stride > 1 || links.size() > 8 * most_nodes || !(indexes.contains(from) || indexes.contains(to)))
      continue;
    links.insert(links.end(), {network.positions[from], network.positions[to]});
    if (nodes.size() <= most_labelled) json["weights"].push_back(fmt::format("{:.4g}", weight));
  }
  json.update({{"centres", packed_points(centres)}, {"links", packed_points(links)}});
  return {.bounds = bounds,
          .json = std::move(json),
          .count = centres.size(),
          .index_of = [indexes = std::move(indexes), &domain](Point node) {
            const auto index = indexes.find(node_of(domain, node));
            return index == indexes.end() ? std::nullopt : std::optional(index->second);
          }};
}

/// By index: from 1 for the first expanded to 255 for the last, and 0 for the others.
std::string packed_order(const Shapes& shapes, const std::vector<Point>& order) {
  std::vector<std::uint8_t> times(shapes.count);
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (const std::optional<std::size_t> index = shapes.index_of(order[i]))
      times.at(*index) = static_cast<std::uint8_t>(1 + 254 * (i + 1) / order.size());
  }
  return packed(times);
}

}  // namespace

std::string path_cost_text(const core::Space& space, Query ends, const core::Path& path) {
  if (path.empty()) return "no path";
  const core::PathCheck check = space.check(ends, path);
  if (!check.fault.empty()) return "illegal path";
  const std::string_view unit = space.geometry()->distance_unit();
  const std::optional<double> length = unit == "cells" ? std::nullopt : core::path_length(space, path);
  return length ? fmt::format("{:.2f} {}", *length, unit) : "cost " + length_text(space.length(check.cost));
}

Figure map_figure(const core::Space& space, Query ends, std::span<const DrawnSearch> searches,
                  const std::string& subject) {
  const core::Scene scene = space.drawing()->scene(ends.start);
  std::vector<Route> routes;
  std::vector<Position> points = located(scene, ends);
  for (const DrawnSearch& search : searches) {
    for (const auto [x, y] : routes.emplace_back(route_of(space, scene, ends, search.path)).points) {
      points.push_back({std::clamp(x, 0.0, scene.width), std::clamp(y, 0.0, scene.height)});
    }
    for (const Point node : search.order)
      points.push_back(scene.locate(position_of(node)).value_or(points[0]));
  }
  const Bounds part = searched_part(scene, points);
  const Shapes shapes =
      scene.tiling ? tiles_in(*scene.tiling, part) : network_in(scene.network, part, space.domain());

  Json data{{"bounds", {pair_json(shapes.bounds[0]), pair_json(shapes.bounds[1])}},
            {"ends", packed_points(located(scene, ends))}};
  data.update(shapes.json);
  for (std::size_t i = 0; i < searches.size(); ++i) {
    Json& series = data["series"].emplace_back(route_json(routes[i]));
    series.update({{"variant", searches[i].slot},
                   {"expanded", or_null(searches[i].expanded)},
                   {"cost", path_cost_text(space, ends, searches[i].path)},
                   {"order", packed_order(shapes, searches[i].order)}});
  }
  const std::string_view nodes = scene.tiling ? "cells" : "nodes";
  const bool has_fault =
      std::ranges::any_of(routes, [](const Route& route) { return route.fault.has_value(); });
  return {.name = "map",
          .title = fmt::format("Expanded {}", nodes),
          .caption =
              fmt::format("{}, from {} (circle) to {} (star). Darker {} were expanded later.{}", subject,
                          space.geometry()->place_text(ends.start), space.geometry()->place_text(ends.goal),
                          nodes, has_fault ? " A path's first illegal step is red." : ""),
          .wide = searches.size() > 4,
          .data = text_of(data, -1)};
}

}  // namespace starbench::views
