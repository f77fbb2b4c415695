#include "harness/views/play/map_query.hpp"

#include <fmt/format.h>

#include <boost/algorithm/hex.hpp>
#include <nlohmann/json.hpp>

#include "harness/core/judging/changing_map.hpp"
#include "harness/core/space/drawing.hpp"
#include "harness/input/formats/generators.hpp"
#include "harness/input/maps/grid_options.hpp"
#include "harness/input/suite/queries.hpp"
#include "harness/support/text.hpp"
#include "harness/views/play/choices.hpp"

namespace starbench::views {
namespace {

using SharedSpace = std::shared_ptr<const core::Space>;

void check_playable(std::size_t nodes) {
  if (nodes <= most_nodes_to_play) return;
  throw InputError(fmt::format("this map has {} cells or nodes, and play takes at most {}; use solve --html",
                               with_commas(nodes), with_commas(most_nodes_to_play)));
}

GridSize playable_size(const nlohmann::json& width, const nlohmann::json& height) {
  const auto side = [](const nlohmann::json& length) {
    return static_cast<std::int64_t>(index_below(length, Grid::max_side + 1, "a map's side"));
  };
  const GridSize size = checked_size(side(width), side(height), {});
  check_playable(static_cast<std::size_t>(size.width) * size.height);
  return size;
}

SharedSpace drawn_space(const nlohmann::json& grid, const input::GridOptions& options) {
  const GridSize size = playable_size(grid.at("columns"), grid.at("rows"));
  std::vector<std::uint8_t> cells;
  try {
    boost::algorithm::unhex(grid.at("cells").get_ref<const std::string&>(), std::back_inserter(cells));
  } catch (const boost::algorithm::hex_decode_error&) {
    throw InputError("cells must be pairs of hexadecimal digits");
  }
  auto multipliers = grid.at("multipliers").get<std::vector<double>>();
  if (std::ssize(cells) != std::int64_t{size.width} * size.height || multipliers.size() > 255 ||
      std::ranges::max(cells) > multipliers.size())
    throw InputError("the cells do not fit the map's size and its multipliers");
  return options.space_on(size, std::move(cells), std::move(multipliers));
}

SharedSpace generated_space(const nlohmann::json& recipe, const input::GridOptions& options) {
  const GridSize size = playable_size(recipe.at("width"), recipe.at("height"));
  const auto& all = input::generators();
  const auto generator =
      std::ranges::find(all, recipe.at("kind").get<std::string>(), &input::Generator::kind);
  if (generator == all.end()) throw InputError("there is no such kind of map");
  const std::uint64_t seed = index_below(recipe.at("seed"), max_seed, "a seed");
  return options.space_on(size, input::MapRecipe{&*generator, size, seed, generator->fallback}.make().cells);
}

/// A long query, for a map that came with none.
Query far_ends(const core::Space& space) {
  const NodeId nodes = node_count(space.domain());
  return std::ranges::max(space.random_queries(100, 1), {}, [&](Query query) {
    return space.geometry()->estimated_work(query, std::nullopt, nodes);
  });
}

Query read_ends(const nlohmann::json& ends, const core::Space& space) {
  const auto end = [&](std::size_t which) {
    const std::size_t node = index_below(ends.at(which), node_count(space.domain()), "an end");
    return point_of(space.domain(), static_cast<NodeId>(node));
  };
  return {end(0), end(1)};
}

MapQuery map_query_on(const SharedSpace& space, Query ends, std::string name,
                      std::shared_ptr<const core::Scene> scene = nullptr) {
  const auto map = std::make_shared<const core::LoadedMap>(core::LoadedMap{.layers = {space}});
  core::PlannedQuery query{.ends = ends};
  input::place_query(query, *map, "");
  if (!scene) scene = std::make_shared<const core::Scene>(space->drawing()->scene(ends.start));
  return {.instance = {.group = "play",
                       .map_name = std::move(name),
                       .geometry = space->geometry(),
                       .traits = space->traits(),
                       .node_count = node_count(space->domain()),
                       .queries = {query},
                       .load = [kept = map] { return kept; }},
          .space = space,
          .scene = std::move(scene)};
}

}  // namespace

std::size_t index_below(const nlohmann::json& value, std::size_t count, std::string_view what) {
  if (!value.is_number_unsigned() || value.get<std::size_t>() >= count)
    throw InputError(fmt::format("{} must be a whole number below {}", what, with_commas(count)));
  return value;
}

MapQuery MapQueryReader::row_of_suite(std::size_t instance, std::size_t query) const {
  const std::lock_guard lock(mutex_);
  if (last_row_ == std::pair(instance, query)) return last_map_query_;
  const core::Instance& original = suite_.instances[instance];
  check_playable(original.node_count);
  const std::shared_ptr<const core::LoadedMap> map = original.load();
  if (original.queries.empty()) {
    last_map_query_ = map_query_on(map->layers.front(), far_ends(*map->layers.front()), original.map_name);
  } else {
    const core::PlannedQuery& asked = original.queries[query];
    last_map_query_ = map_query_on(core::map_at(original, *map, asked.index).layers[asked.layer], asked.ends,
                                   original.map_name);
    last_map_query_.instance = original;
    last_map_query_.instance.variants.clear();
    last_map_query_.instance.load = [kept = map] { return kept; };
    last_map_query_.query = query;
  }
  last_row_ = {instance, query};
  return last_map_query_;
}

MapQuery MapQueryReader::read(const nlohmann::json& request) const {
  if (request.contains("grid") || request.contains("generate")) {
    const Yaml rules = suite_of_choices(request.at("rules"), rule_keys(), registry_);
    const input::GridOptions options = input::GridOptions().overridden_by(Fields(rules));
    const bool is_drawn = request.contains("grid");
    const SharedSpace space =
        is_drawn ? drawn_space(request["grid"], options) : generated_space(request["generate"], options);
    return map_query_on(space, is_drawn ? read_ends(request.at("ends"), *space) : far_ends(*space),
                        "drawing");
  }
  const nlohmann::json& row = request.at("row");
  const std::size_t instance = index_below(row.at("instance"), suite_.instances.size(), "the instance");
  const std::size_t queries = std::max<std::size_t>(1, suite_.instances[instance].queries.size());
  MapQuery map_query = row_of_suite(instance, index_below(row.at("query"), queries, "the query"));
  if (!request.contains("ends")) return map_query;
  return map_query_on(map_query.space, read_ends(request["ends"], *map_query.space),
                      map_query.instance.map_name, map_query.scene);
}

}  // namespace starbench::views
