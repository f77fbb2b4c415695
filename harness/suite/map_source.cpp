#include "harness/suite/map_source.hpp"

#include <fmt/core.h>

#include "harness/formats/generators.hpp"
#include "harness/formats/movingai_map.hpp"
#include "harness/suite/inline_maps.hpp"

namespace starbench {
namespace fs = std::filesystem;
namespace {

MapSource generated_source(const Yaml& value, const GridOptions& options) {
  const MapRecipe recipe = MapRecipe::read(value);
  return {"generated " + recipe.name() + options.key(), "generated", recipe.name(), value.where(), [=] {
            // The terrain applies as it would to the same map in a file.
            const Terrain terrain(options.terrain);
            Tiles tiles = recipe.make();
            for (std::uint8_t& cell : tiles.cells) cell = terrain.tile(cell != 0 ? '.' : '@');
            return SourcedMap{{layers_of(std::move(tiles), terrain, options.rules)}};
          }};
}

}  // namespace

MapSource movingai_source(const std::shared_ptr<InputFiles>& files, const fs::path& file,
                          const GridOptions& options, std::optional<GridSize> size, const Location& where) {
  const auto read = [=] {
    const Terrain terrain(options.terrain);
    Tiles tiles = parse_map(files->read(file), file.string(), terrain);
    SourcedMap map;
    if (size && *size != tiles.size) {
      const std::string own = fmt::format("{}x{}", tiles.size.width, tiles.size.height);
      const std::string named = fmt::format("{}x{}", size->width, size->height);
      if (*size == GridSize{tiles.size.height, tiles.size.width}) {
        throw InputError(where,
                         fmt::format("this row says {}, but {} is {}; the width and height look swapped, "
                                     "so check x and y too",
                                     named, file.string(), own));
      }
      map.scaling_note = fmt::format("scaled from {} to {}", own, named);
      tiles = tiles.scaled_to(*size);
    }
    map.layers = layers_of(std::move(tiles), terrain, options.rules);
    return map;
  };
  const GridSize wanted = size.value_or(GridSize{});
  return {fmt::format("map {}x{} {} {}", wanted.width, wanted.height, options.key(),
                      fs::canonical(file).string()),
          folder_name(file), bare_name(file), where, read};
}

std::vector<MapSource> map_sources(const std::shared_ptr<InputFiles>& files, const Fields& instance,
                                   const GridOptions& options) {
  const std::string_view kind = instance.which_of({"map", "generate", "grid", "graph"});
  if (kind.empty())
    instance.map().fail("this instance has no map; give it one of scen, map, generate, grid or graph");
  const Yaml& value = instance.at(kind);
  if (kind == "generate") return {generated_source(value, options)};
  if (kind == "grid")
    return {{"", "inline", "grid", value.where(), [=] { return read_inline_grid(value, options); }}};
  if (kind == "graph") {
    instance.refuse({"moves", "costs", "terrain"}, "applies to grids, and this is a graph; remove it");
    return {{"", "inline", "graph", value.where(), [=] { return read_inline_graph(value); }}};
  }
  std::vector<MapSource> sources;
  for (const fs::path& file : files->find_all(value)) {
    sources.push_back(movingai_source(files, file, options, std::nullopt, value.where()));
  }
  return sources;
}

}  // namespace starbench
