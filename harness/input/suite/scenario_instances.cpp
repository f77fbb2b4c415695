#include "harness/input/suite/scenario_instances.hpp"

#include <fmt/format.h>

#include "harness/input/formats/scenario.hpp"
#include "harness/input/suite/changes.hpp"
#include "harness/spaces/catalogue.hpp"

namespace starbench::input {
namespace {

namespace fs = std::filesystem;

core::PlannedQuery query_of(const Scenario::Row& row) {
  return {.ends = row.ends, .line = row.line, .bucket = row.bucket, .published_cost = row.length};
}

fs::path map_file(const Scenario::Map& named, const fs::path& scenario_file, const Fields& fields,
                  const InputFiles& files) {
  if (const Yaml* chosen = fields.find("map")) return files.find_one(*chosen);
  if (std::optional<fs::path> found = find_map(scenario_file, named.path)) return *found;
  throw InputError(
      {scenario_file.string(), named.first_line},
      fmt::format("cannot find the map {}; put it beside this file, or name it with 'map:' in a suite",
                  excerpt(named.path)));
}

void read_changing_scenario(std::string_view text, const fs::path& file, const Fields& fields,
                            const GridOptions& options, InputFiles& files, InstanceList& instances) {
  const std::string name = file.string();
  fields.refuse({"map"}, "cannot go with a dynamic scenario, whose patches make its map");
  if (!options.terrain.empty())
    fields.map().fail("the patches of a dynamic scenario only block and open cells, so it takes no terrain");
  DynamicScenario scenario = read_dynamic_scenario(text, file, files);
  if (scenario.queries.rows.empty()) throw InputError({name}, "this dynamic scenario has no query to answer");
  const MapSource source = take_first_map(scenario, file, options);
  const MapCache::CachedMap& open = instances.open(source);

  QueryList list{.file = name, .history = std::move(scenario.history)};
  for (const Scenario::Row& row : scenario.queries.rows)
    place_query(list.queries.emplace_back(query_of(row)), *open.map, name);
  list.sample(fields);
  place_in_history(list.queries, list.history.value(), *open.map->layers.front());
  core::Instance instance{
      .group = source.group, .map_name = source.name, .origin = {is_from_flags(fields) ? name : ""}};
  // The file says that its lengths are octile, so no row need bear witness to that.
  const core::PublishedPrecision rounding{scenario.queries.absolute_error, scenario.queries.relative_error};
  instance.published_precision = spaces::published_lengths(*open.map->layers.front(), {}, rounding).precision;
  instances.add(std::move(instance), std::move(list), fields, open);
}

}  // namespace

void read_scenario(const fs::path& file, const Fields& fields, const GridOptions& options,
                   const std::shared_ptr<InputFiles>& files, InstanceList& instances) {
  const std::string name = file.string();
  if (has_ending(file, ".map"))
    throw InputError({name},
                     "this is a map, which holds no queries; name its .scen file, or put it in a suite as "
                     "'map:' with 'random: {count: 100}'");
  const std::string text = files->read(file);
  if (is_dynamic_scenario(text, name))
    return read_changing_scenario(text, file, fields, options, *files, instances);
  const Scenario scenario = parse_scenario(text, name);
  if (scenario.rows.empty())
    throw InputError({name},
                     "this has no rows of a MovingAI scenario, so no query to answer; a map or a graph "
                     "goes in a suite, such as the one that 'starbench init' writes");

  std::vector<std::vector<core::PlannedQuery>> by_map(scenario.maps.size());
  for (const std::uint32_t position : sampled_positions(fields, scenario.rows.size())) {
    const Scenario::Row& row = scenario.rows[position];
    by_map[row.map].emplace_back(query_of(row)).index = position;
  }
  for (std::size_t i = 0; i < by_map.size(); ++i) {
    if (by_map[i].empty()) continue;
    const Scenario::Map& named = scenario.maps[i];
    const MapSource source = movingai_source(files, map_file(named, file, fields, *files), options,
                                             named.size, {name, named.first_line});
    const MapCache::CachedMap& open = instances.open(source);
    core::Instance instance{.group = folder_name(file),
                            .map_name = source.name,
                            .query_file = name,
                            .queries = std::move(by_map[i]),
                            .origin = {is_from_flags(fields) ? name : ""}};
    instance.queries.shrink_to_fit();
    for (core::PlannedQuery& query : instance.queries) place_query(query, *open.map, name);
    if (options.terrain.empty()) {
      const auto [precision, note] = spaces::published_lengths(
          *open.map->layers.front(), instance.queries, {scenario.absolute_error, scenario.relative_error});
      instance.published_precision = precision;
      if (note) instance.notes.push_back(Location{name}.prefix() + *note);
    }
    instances.add(std::move(instance), fields, open);
  }
}

}  // namespace starbench::input
