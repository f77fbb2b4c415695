#include "harness/input/suite/instances.hpp"

#include "harness/input/maps/formats.hpp"
#include "harness/input/suite/scenario_instances.hpp"

namespace starbench::input {
namespace {

std::vector<std::string> instance_keys() {
  std::vector<std::string> keys{"scen",    "map",    "generate",  "grid",    "weights", "graph",
                                "queries", "random", "every",     "sample",  "group",   "name",
                                "moves",   "costs",  "step_cost", "measure", "episode", "walk"};
  keys.insert(keys.end(), map_keys().begin(), map_keys().end());
  return keys;
}

/// Adds the instances of one entry, of which there are several if it names several files.
void read_entry(const Yaml& entry, const GridOptions& suite_options, QueriesNeeded needed,
                const std::shared_ptr<InputFiles>& files, InstanceList& instances) {
  const Fields fields(entry, instance_keys());
  const GridOptions options = suite_options.overridden_by(fields);
  if (const Yaml* scenarios = fields.find("scen")) {
    fields.refuse({"generate", "grid", "weights", "graph", "queries", "random", "walk"},
                  "cannot go with 'scen'; start another instance with '- '");
    refuse_keys_unfit_for_letters(fields);
    for (const std::filesystem::path& file : files->find_all(*scenarios))
      read_scenario(file, fields, options, files, instances);
    return;
  }
  const std::optional<RandomPairs> random = RandomPairs::read(fields);
  for (const MapSource& source : map_sources(files, fields, options)) {
    const MapCache::CachedMap& open = instances.open(source);
    QueryList list = read_queries(fields, random, *open.map, *files);
    if (needed == QueriesNeeded::yes && list.queries.empty() &&
        fields.which_of({"queries", "random"}).empty()) {
      entry.fail(
          is_from_flags(fields)
              ? "a map holds no queries; name its .scen file, or add --random 100 or --queries FILE.csv"
              : "this instance has no queries; add 'queries: [{start: ..., goal: ...}]' or "
                "'random: {count: 100}'");
    }
    instances.add({.group = source.group,
                   .map_name = source.name,
                   .origin = {is_from_flags(fields) ? source.where.file : ""}},
                  std::move(list), fields, open);
  }
}

}  // namespace

std::vector<core::Instance> read_instances(const Yaml& entries, const GridOptions& options,
                                           const std::vector<core::PlannedVariant>& variants,
                                           QueriesNeeded needed, const std::shared_ptr<InputFiles>& files,
                                           const Registry& registry) {
  InstanceList instances(variants, registry);
  for (const Yaml& entry : entries.kind() == Yaml::Kind::list ? entries.list() : entries.one_or_more()) {
    read_entry(entry, options, needed, files, instances);
  }
  return instances.finish(entries.where().file);
}

}  // namespace starbench::input
