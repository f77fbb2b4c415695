#include "harness/input/suite/instances.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "harness/input/formats/scenario.hpp"
#include "harness/input/maps/formats.hpp"
#include "harness/input/suite/changes.hpp"
#include "harness/input/suite/map_cache.hpp"
#include "harness/input/suite/queries.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace fs = std::filesystem;
namespace {

/// Tells apart instances of one group and map: by their query files if those differ, and then by number.
void make_names_unique(std::vector<core::Instance>& instances, const std::string& suite_file) {
  using Name = std::pair<std::string, std::string>;
  std::map<Name, std::set<std::string>> query_names;
  for (const core::Instance& instance : instances) {
    query_names[{instance.group, instance.map_name}].insert(bare_name(instance.query_file));
  }
  std::map<Name, int> uses;
  for (core::Instance& instance : instances) {
    if (query_names[{instance.group, instance.map_name}].size() > 1 && instance.query_file != suite_file) {
      const std::string queries = bare_name(instance.query_file);
      instance.map_name =
          queries.starts_with(instance.map_name) ? queries : instance.map_name + "-" + queries;
    }
    uses[{instance.group, instance.map_name}] = 0;
  }
  for (core::Instance& instance : instances) {
    const std::string name = instance.map_name;
    int& number = uses[{instance.group, name}];
    if (++number == 1) continue;
    while (!uses.try_emplace({instance.group, fmt::format("{}-{}", name, number)}, 1).second) ++number;
    instance.map_name = fmt::format("{}-{}", name, number);
  }
}

InputError cannot_run(const core::PlannedVariant& variant, const core::Instance& instance,
                      const Location& instance_at, std::string_view reason) {
  const std::string line = instance_at.line > 0 ? fmt::format(" (line {})", instance_at.line) : "";
  return {variant.where, fmt::format("{} cannot run on {}/{}{}: {}", variant.name, instance.group,
                                     instance.map_name, line, reason)};
}

std::vector<std::string> instance_keys() {
  std::vector<std::string> keys{"scen",    "map",    "generate",  "grid",    "weights", "graph",
                                "queries", "random", "every",     "sample",  "group",   "name",
                                "moves",   "costs",  "step_cost", "measure", "episode", "walk"};
  keys.insert(keys.end(), map_keys().begin(), map_keys().end());
  return keys;
}

bool is_from_flags(const Fields& instance) { return instance.map().where().file.empty(); }

core::PlannedQuery query_of(const Scenario::Row& row) {
  return {.ends = row.ends, .line = row.line, .bucket = row.bucket, .published_cost = row.length};
}

class InstanceReader {
 public:
  InstanceReader(const std::vector<core::PlannedVariant>& variants, std::shared_ptr<InputFiles> files,
                 const Registry& registry)
      : variants_(variants), files_(std::move(files)), registry_(registry) {}

  void read(const Yaml& entry, const GridOptions& suite_options, QueriesNeeded needed) {
    const Fields fields(entry, instance_keys());
    const GridOptions options = suite_options.overridden_by(fields);
    if (const Yaml* scenarios = fields.find("scen")) {
      fields.refuse({"generate", "grid", "weights", "graph", "queries", "random", "walk"},
                    "cannot go with 'scen'; start another instance with '- '");
      refuse_keys_unfit_for_letters(fields);
      for (const fs::path& file : files_->find_all(*scenarios)) read_scenario(file, fields, options);
      return;
    }
    const std::optional<RandomPairs> random = RandomPairs::read(fields);
    for (const MapSource& source : map_sources(files_, fields, options)) {
      const MapCache::CachedMap& open = maps_.open(source);
      QueryList list = read_queries(fields, random, *open.map, *files_);
      if (needed == QueriesNeeded::yes && list.queries.empty() &&
          fields.which_of({"queries", "random"}).empty()) {
        entry.fail(
            is_from_flags(fields)
                ? "a map holds no queries; name its .scen file, or add --random 100 or --queries FILE.csv"
                : "this instance has no queries; add 'queries: [{start: ..., goal: ...}]' or "
                  "'random: {count: 100}'");
      }
      add({.group = source.group,
           .map_name = source.name,
           .origin = {is_from_flags(fields) ? source.where.file : ""}},
          std::move(list), fields, open);
    }
  }

  std::vector<core::Instance> finish(const std::string& suite_file) {
    for (std::size_t i = 0; i < variants_.size() && !instances_.empty(); ++i) check_applies_somewhere(i);
    maps_.keep_only_map();
    make_names_unique(instances_, suite_file);
    return std::move(instances_);
  }

 private:
  void check_applies_somewhere(std::size_t variant) const {
    for (const core::Instance& instance : instances_) {
      for (const auto& on_layer : instance.variants) {
        if (!on_layer[variant].is_skipped()) return;
      }
    }
    const core::Instance& first = instances_.front();
    throw cannot_run(variants_[variant], first, first_instance_at_,
                     first.variants.front()[variant].why_skipped);
  }

  fs::path map_file(const Scenario::Map& named, const fs::path& scenario_file, const Fields& fields) const {
    if (const Yaml* chosen = fields.find("map")) return files_->find_one(*chosen);
    if (std::optional<fs::path> found = find_map(scenario_file, named.path)) return *found;
    throw InputError(
        {scenario_file.string(), named.first_line},
        fmt::format("cannot find the map {}; put it beside this file, or name it with 'map:' in a suite",
                    excerpt(named.path)));
  }

  void read_scenario(const fs::path& file, const Fields& fields, const GridOptions& options) {
    const std::string name = file.string();
    if (has_ending(file, ".map"))
      throw InputError({name},
                       "this is a map, which holds no queries; name its .scen file, or put it in a suite as "
                       "'map:' with 'random: {count: 100}'");
    const std::string text = files_->read(file);
    if (is_dynamic_scenario(text, name)) return read_changing_scenario(text, file, fields, options);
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
      const MapSource source = movingai_source(files_, map_file(named, file, fields), options, named.size,
                                               {name, named.first_line});
      const MapCache::CachedMap& open = maps_.open(source);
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
      add(std::move(instance), fields, open);
    }
  }

  void read_changing_scenario(std::string_view text, const fs::path& file, const Fields& fields,
                              const GridOptions& options) {
    const std::string name = file.string();
    fields.refuse({"map"}, "cannot go with a dynamic scenario, whose patches make its map");
    if (!options.terrain.empty())
      fields.map().fail(
          "the patches of a dynamic scenario only block and open cells, so it takes no terrain");
    DynamicScenario scenario = read_dynamic_scenario(text, file, *files_);
    if (scenario.queries.rows.empty())
      throw InputError({name}, "this dynamic scenario has no query to answer");
    const MapSource source = take_first_map(scenario, file, options);
    const MapCache::CachedMap& open = maps_.open(source);

    QueryList list{.file = name, .history = std::move(scenario.history)};
    for (const Scenario::Row& row : scenario.queries.rows)
      place_query(list.queries.emplace_back(query_of(row)), *open.map, name);
    list.sample(fields);
    place_in_history(list.queries, list.history.value(), *open.map->layers.front());
    core::Instance instance{
        .group = source.group, .map_name = source.name, .origin = {is_from_flags(fields) ? name : ""}};
    // The file says that its lengths are octile, so no row need bear witness to that.
    const core::PublishedPrecision rounding{scenario.queries.absolute_error, scenario.queries.relative_error};
    instance.published_precision =
        spaces::published_lengths(*open.map->layers.front(), {}, rounding).precision;
    add(std::move(instance), std::move(list), fields, open);
  }

  void add(core::Instance instance, QueryList list, const Fields& fields, const MapCache::CachedMap& open) {
    instance.query_file = std::move(list.file);
    instance.queries = std::move(list.queries);
    if (!list.history) return add(std::move(instance), fields, open);
    const auto history = std::make_shared<const core::History>(std::move(*list.history));
    instance.history = history;
    add(std::move(instance), fields, changing_map(open, *history, fields.find("walk") != nullptr));
  }

  void add(core::Instance instance, const Fields& fields, const MapCache::CachedMap& open) {
    if ((query_count_ += std::ssize(instance.queries)) > max_queries) {
      fields.map().fail(
          fmt::format("this takes the suite past the limit of {} queries; split it, or use 'every'",
                      with_commas(max_queries)));
    }
    for (const auto& [key, name] :
         {std::pair{"group", &instance.group}, std::pair{"name", &instance.map_name}}) {
      if (const Yaml* given = fields.find(key)) *name = given->text();
      if (name->empty()) fields.map().fail(fmt::format("this instance needs a {} that is not empty", key));
    }
    const SourcedMap& map = *open.map;
    if (const Yaml* episode = fields.find("episode"); episode != nullptr && episode->flag()) {
      instance.is_one_episode = true;
      for (std::size_t i = 1; i < instance.queries.size(); ++i) instance.queries[i].continues_episode = true;
    }
    const core::Space& space = *map.layers.front();
    instance.geometry = space.geometry();
    instance.traits = space.traits();
    instance.map_hash = open.hash;
    instance.content_hash = open.content_hash;
    instance.node_count = node_count(space.domain());
    instance.scaling_note = map.scaling_note;
    instance.notes.insert(instance.notes.end(), map.notes.begin(), map.notes.end());
    instance.load = open.load;
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
      instance.variants.push_back(resolve_on(instance, map, layer, fields.map().where()));
    }
    instances_.push_back(std::move(instance));
    if (instances_.size() == 1) first_instance_at_ = fields.map().where();
  }

  std::vector<core::ResolvedVariant> resolve_on(const core::Instance& instance, const core::LoadedMap& map,
                                                std::size_t layer, const Location& where) const {
    const std::vector<Query> queries = core::ends_on_layer(instance.queries, layer);
    std::vector<core::ResolvedVariant> resolved;
    for (const core::PlannedVariant& variant : variants_) {
      try {
        resolved.push_back(core::resolve_variant(variant, *map.layers[layer], queries, registry_));
      } catch (const Refusal& refusal) {
        throw cannot_run(variant, instance, where, refusal.what());
      }
    }
    return resolved;
  }

  const std::vector<core::PlannedVariant>& variants_;
  std::shared_ptr<InputFiles> files_;
  const Registry& registry_;
  MapCache maps_;
  std::vector<core::Instance> instances_;
  Location first_instance_at_;
  std::int64_t query_count_ = 0;
};

}  // namespace

std::vector<core::Instance> read_instances(const Yaml& entries, const GridOptions& options,
                                           const std::vector<core::PlannedVariant>& variants,
                                           QueriesNeeded needed, const std::shared_ptr<InputFiles>& files,
                                           const Registry& registry) {
  InstanceReader reader(variants, files, registry);
  for (const Yaml& entry : entries.kind() == Yaml::Kind::list ? entries.list() : entries.one_or_more()) {
    reader.read(entry, options, needed);
  }
  return reader.finish(entries.where().file);
}

}  // namespace starbench::input
