#include "harness/store/original_maps.hpp"

#include "harness/core/judging/changing_map.hpp"
#include "harness/input/suite/planning.hpp"

namespace starbench::store {
namespace {

core::Experiment plan_again(const std::string& suite_file, const core::Origin& origin,
                            const core::Geometry& geometry, const Registry& registry) {
  if (!suite_file.empty()) return input::plan_suite(suite_file, registry);
  input::FlagValues flags;
  for (const auto& [key, value] : geometry.suite_keys()) flags[key] = value;
  for (const auto& [key, value] : origin.flags) flags[key] = value;
  return input::plan_files({origin.file}, flags, registry);
}

std::shared_ptr<const core::LoadedMap> read_from(const std::string& suite_file, const core::Origin& origin,
                                                 const RunRecord::InstanceRecord& instance,
                                                 const Registry& registry, std::uint32_t query) {
  for (const core::Instance& planned :
       plan_again(suite_file, origin, *instance.geometry, registry).instances) {
    // A command line's `--measure` is not recorded. It is in the content hash, but changes no search.
    const bool is_same = suite_file.empty() || !instance.knows_content
                             ? planned.map_hash == instance.map_hash
                             : planned.content_hash == instance.content_hash;
    if (is_same)
      return std::make_shared<const core::LoadedMap>(core::map_at(planned, *planned.load(), query));
  }
  throw InputError({suite_file.empty() ? origin.file : suite_file},
                   "this no longer gives the map that was run");
}

}  // namespace

std::shared_ptr<const core::LoadedMap> read_original_map(const RunRecord& record,
                                                         const RunRecord::InstanceRecord& instance,
                                                         const Registry& registry, std::uint32_t query) {
  // Where runs were joined, the files of any that had the instance will do.
  const std::vector<RunRecord::Source> sources = record.sources_of(instance);
  for (auto source = sources.begin();; ++source) {
    try {
      return read_from(record.all_parts().at(source->part).suite_file, source->origin, instance, registry,
                       query);
    } catch (const InputError&) {
      if (source + 1 == sources.end()) throw;
    }
  }
}

}  // namespace starbench::store
