#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "harness/input/formats/tiled.hpp"
#include "harness/input/maps/formats.hpp"
#include "harness/input/maps/number_terrain.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

/// The moves that the map's orientation sets, if it is hexagonal.
std::optional<Moves> moves_of(const TiledMap& map, const Location& where) {
  // The cells of these are in plain rows and columns, however they are drawn.
  if (map.orientation == "orthogonal" || map.orientation == "isometric" || map.orientation == "oblique")
    return std::nullopt;
  if (map.orientation != "hexagonal") {
    throw InputError(where,
                     fmt::format("this is {} map, whose neighbours no move rule describes; orthogonal, "
                                 "isometric, oblique and hexagonal maps can be read",
                                 map.orientation == "staggered" ? "a staggered isometric"
                                                                : "a " + excerpt(map.orientation)));
  }
  const bool is_odd = map.stagger_index == "odd";
  if (is_odd || map.stagger_index == "even") {
    if (map.stagger_axis == "y") return is_odd ? Moves::hex_odd_r : Moves::hex_even_r;
    if (map.stagger_axis == "x") return is_odd ? Moves::hex_odd_q : Moves::hex_even_q;
  }
  throw InputError(where,
                   "this hexagonal map needs a staggeraxis of x or y, and a staggerindex of odd or even");
}

const TiledMap::Layer& chosen_layer(const TiledMap& map, const MapFile& file) {
  const Yaml* wanted = file.find("layer");
  std::vector<const TiledMap::Layer*> found;
  std::vector<std::string> names;
  for (const TiledMap::Layer& layer : map.layers) {
    if (names.size() < 30) names.push_back(excerpt(layer.path));
    if (wanted == nullptr || layer.path == wanted->text()) found.push_back(&layer);
  }
  if (found.empty() && wanted != nullptr) {
    for (const TiledMap::Layer& layer : map.layers) {
      if (layer.path.ends_with('/' + wanted->text())) found.push_back(&layer);
    }
  }
  if (found.size() == 1) return *found.front();

  const Location where{file.name()};
  if (names.empty()) throw InputError(where, "this has no tile layer, and objects and images are not read");
  if (wanted == nullptr) {
    throw InputError(where,
                     fmt::format("which layer is the map? Add 'layer:' (as a flag, --layer) with one of {}",
                                 fmt::join(names, ", ")));
  }
  throw InputError(where, fmt::format("{} tile layer is named {}; 'layer:' takes one of {}",
                                      found.empty() ? "no" : "more than one", excerpt(wanted->text()),
                                      fmt::join(names, ", ")));
}

/// The part of Tiled's plane that becomes the grid.
struct TiledExtent {
  std::int64_t left = 0;
  std::int64_t top = 0;
  GridSize size;
};

/// An infinite map reaches as far as any layer's tiles, and back to Tiled's origin so that cells keep their
/// coordinates if they can.
TiledExtent extent_of(const TiledMap& map, const Location& where) {
  if (!map.is_infinite) return {.size = checked_size(map.width, map.height, where)};
  TiledExtent extent;
  std::int64_t right = 1;
  std::int64_t bottom = 1;
  for (const TiledMap::Layer& layer : map.layers) {
    for (const TiledMap::Chunk& chunk : layer.chunks) {
      // Rounded down to even, which keeps each row of hexes pushed the same way.
      extent.left = std::min(extent.left, chunk.x & ~std::int64_t{1});
      extent.top = std::min(extent.top, chunk.y & ~std::int64_t{1});
      right = std::max(right, chunk.x + chunk.width);
      bottom = std::max(bottom, chunk.y + chunk.height);
    }
  }
  extent.size = checked_size(right - extent.left, bottom - extent.top, where);
  return extent;
}

void read_layer(const TiledMap::Layer& layer, const TiledExtent& extent, bool is_infinite,
                NumberTerrain& terrain, const Location& where) {
  const std::int32_t width = extent.size.width;
  const std::int32_t height = extent.size.height;
  std::int64_t uncovered = std::int64_t{width} * height;
  for (const TiledMap::Chunk& chunk : layer.chunks) {
    const GridSize size = checked_size(chunk.width, chunk.height, where);
    if (!is_infinite && (size != extent.size || chunk.x != 0 || chunk.y != 0))
      throw InputError(where, fmt::format("the layer {} is not the size of the map", excerpt(layer.path)));
    if ((uncovered -= chunk.width * chunk.height) < 0)
      throw InputError(where, fmt::format("the chunks of the layer {} overlap", excerpt(layer.path)));
  }
  if (!is_infinite && uncovered > 0)
    throw InputError(where, fmt::format("the layer {} has no data", excerpt(layer.path)));

  terrain.cells().resize(static_cast<std::size_t>(width) * height);
  for (std::size_t cell = 0; uncovered > 0 && cell < terrain.cells().size(); ++cell) terrain.set(cell, 0);
  for (const TiledMap::Chunk& chunk : layer.chunks) {
    std::int64_t row = (chunk.y - extent.top) * width + chunk.x - extent.left;
    std::int64_t x = 0;
    for_each_tile_run(layer, chunk, where, [&](std::span<const std::uint32_t> tiles) {
      for (const std::uint32_t tile : tiles) {
        terrain.set(row + x, tile);
        if (++x < chunk.width) continue;
        x = 0;
        row += width;
      }
    });
  }
}

/// Tiled shows no global ids, so a user who is asked what they mean needs to hear which there are.
std::string commonest_tiles_text(const TiledMap::Layer& layer, const Location& where) {
  constexpr std::size_t most_named = 12;
  constexpr std::size_t most_counted = 100'000;
  std::map<std::uint32_t, std::uint64_t> counts;
  for (const TiledMap::Chunk& chunk : layer.chunks) {
    checked_size(chunk.width, chunk.height, where);
    for_each_tile_run(layer, chunk, where, [&](std::span<const std::uint32_t> tiles) {
      for (const std::uint32_t tile : tiles) {
        if (counts.size() < most_counted || counts.contains(tile)) ++counts[tile];
      }
    });
  }
  std::vector<std::pair<std::uint32_t, std::uint64_t>> tiles(counts.begin(), counts.end());
  std::ranges::stable_sort(tiles, std::greater(), [](const auto& tile) { return tile.second; });
  std::vector<std::string> named;
  for (const auto& [id, count] : std::span(tiles).first(std::min(tiles.size(), most_named)))
    named.push_back(fmt::format("{} ({})", id, counted(count, "cell")));
  if (named.empty()) return "";
  return fmt::format(". The layer's {} are {}", tiles.size() > most_named ? "commonest tile ids" : "tile ids",
                     fmt::join(named, ", "));
}

SourcedMap read_tiled_map(const MapFile& file) {
  const TiledMap tiled = has_ending(file.path, ".tmx") ? parse_tmx(file.bytes(), file.name())
                                                       : parse_tmj(file.bytes(), file.name());
  GridOptions options = file.options;
  Rules& rules = options.rules;
  const std::optional<Moves> hexes = moves_of(tiled, {file.name()});
  if (const Yaml* given = file.find("moves"); hexes && given != nullptr && !given->is(name_of(*hexes)))
    given->fail_expecting(fmt::format("{} on this hexagonal map, or left out", name_of(*hexes)));
  rules.moves = hexes.value_or(rules.moves);

  const TiledMap::Layer& layer = chosen_layer(tiled, file);
  const TiledExtent extent = extent_of(tiled, {file.name()});
  const Location where{file.name(), layer.line};
  NumberTerrain terrain(file, NumberTerrain::has_meanings(file) ? "" : commonest_tiles_text(layer, where));
  read_layer(layer, extent, tiled.is_infinite, terrain, where);
  SourcedMap map = std::move(terrain).into_map(extent.size, options);
  if (hexes && file.find("moves") == nullptr)
    map.notes.push_back(fmt::format("it is hexagonal, so its moves are {}", name_of(rules.moves)));
  if (extent.left < 0 || extent.top < 0)
    map.notes.push_back(fmt::format("cell [0, 0] is Tiled's [{}, {}]", extent.left, extent.top));
  return map;
}

}  // namespace

MapFormat tiled_map_format() {
  return {.name = "a Tiled map",
          .endings = {".tmx", ".tmj", ".json"},
          .keys = {"cells", "terrain", "layer"},
          .read = read_tiled_map};
}

}  // namespace starbench::input
