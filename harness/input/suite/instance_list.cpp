#include "harness/input/suite/instance_list.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "harness/input/suite/changes.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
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

}  // namespace

void InstanceList::add(core::Instance instance, QueryList list, const Fields& fields,
                       const MapCache::CachedMap& open) {
  instance.query_file = std::move(list.file);
  instance.queries = std::move(list.queries);
  if (!list.history) return add(std::move(instance), fields, open);
  const auto history = std::make_shared<const core::History>(std::move(*list.history));
  instance.history = history;
  add(std::move(instance), fields, changing_map(open, *history, fields.find("walk") != nullptr));
}

void InstanceList::add(core::Instance instance, const Fields& fields, const MapCache::CachedMap& open) {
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

std::vector<core::ResolvedVariant> InstanceList::resolve_on(const core::Instance& instance,
                                                            const core::LoadedMap& map, std::size_t layer,
                                                            const Location& where) const {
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

void InstanceList::check_applies_somewhere(std::size_t variant) const {
  for (const core::Instance& instance : instances_) {
    for (const auto& on_layer : instance.variants) {
      if (!on_layer[variant].is_skipped()) return;
    }
  }
  const core::Instance& first = instances_.front();
  throw cannot_run(variants_[variant], first, first_instance_at_,
                   first.variants.front()[variant].why_skipped);
}

std::vector<core::Instance> InstanceList::finish(const std::string& suite_file) {
  for (std::size_t i = 0; i < variants_.size() && !instances_.empty(); ++i) check_applies_somewhere(i);
  maps_.keep_only_map();
  make_names_unique(instances_, suite_file);
  return std::move(instances_);
}

}  // namespace starbench::input
