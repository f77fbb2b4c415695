#include "harness/views/pages/scene_json.hpp"

#include <fmt/format.h>

#include "harness/support/packing.hpp"

namespace starbench::views {
namespace {

Json tiling_json(const core::Tiling& tiling) {
  Json outline = Json::array();
  for (const Position corner : tiling.outline) outline.push_back(pair_json(corner));
  std::vector<float> exact(tiling.exact_multiplier ? tiling.cells.size() : 0);
  for (std::size_t i = 0; i < exact.size(); ++i) exact[i] = static_cast<float>(tiling.multiplier(i));
  return {{"shape", "tiling"},
          {"exact", exact.empty() ? Json() : Json(packed(exact))},
          {"columns", tiling.columns},
          {"rows", tiling.rows},
          {"cells", packed(tiling.cells)},
          {"multipliers", std::vector(tiling.multipliers.begin(), tiling.multipliers.end())},
          {"origin", pair_json(tiling.origin)},
          {"pitch", pair_json(tiling.pitch)},
          {"stagger", pair_json(tiling.stagger)},
          {"anchor", pair_json(tiling.anchor)},
          {"outline", std::move(outline)}};
}

Json network_json(const core::Network& network) {
  std::vector<NodeId> ends;
  std::vector<double> weights;
  for (const auto& [from, to, weight] : network.links) {
    ends.insert(ends.end(), {from, to});
    weights.push_back(weight);
  }
  return {{"shape", "network"},     {"directed", network.directed},
          {"names", network.names}, {"places", packed_points(network.positions)},
          {"arcs", packed(ends)},   {"weights", packed(weights)}};
}

}  // namespace

Json ground_json(const core::Tiling& tiling) {
  const core::TerrainKey key(tiling);
  Json bands = Json::array();
  for (std::size_t cell = 1; cell <= tiling.multipliers.size(); ++cell) {
    bands.push_back(key.band_of(static_cast<std::uint8_t>(cell)));
  }
  return {{"bands", std::move(bands)}, {"terrain", terrain_json(key)}};
}

Json scene_json(const core::Scene& scene) {
  Json json = scene.tiling ? tiling_json(*scene.tiling) : network_json(scene.network);
  if (scene.tiling) json.update(ground_json(*scene.tiling));
  json["width"] = scene.width;
  json["height"] = scene.height;
  return json;
}

Json fault_json(const Route& route) {
  return route.fault ? Json{{"step", route.fault->step}, {"spot", pair_json(route.fault->spot)}} : Json();
}

Json route_json(const Route& route) {
  return {{"path", packed_points(route.points)}, {"fault", fault_json(route)}};
}

Json terrain_json(const core::TerrainKey& key) {
  Json bands = Json::array();
  if (!key.is_needed()) return bands;
  for (const core::TerrainKey::Band& band : key.bands()) {
    bands.push_back({{"label", band.label()}, {"colour", band.colour()}});
  }
  return bands;
}

std::vector<float> coordinates_of(std::span<const Position> points) {
  std::vector<float> numbers;
  numbers.reserve(2 * points.size());
  for (const auto [x, y] : points)
    numbers.insert(numbers.end(), {static_cast<float>(x), static_cast<float>(y)});
  return numbers;
}

std::string packed_points(std::span<const Position> points) { return packed(coordinates_of(points)); }

std::string length_text(double length) {
  std::string text = fmt::format("{:.3f}", length);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace starbench::views
