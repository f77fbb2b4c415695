#pragma once

#include "harness/input/suite/map_cache.hpp"
#include "harness/input/suite/queries.hpp"

namespace starbench::input {

/// Collects a suite's instances as they are read. It completes each from its map, and resolves the variants
/// on it. Both arguments must outlive it.
class InstanceList {
 public:
  InstanceList(const std::vector<core::PlannedVariant>& variants, const Registry& registry)
      : variants_(variants), registry_(registry) {}

  /// The result lasts until the next call.
  const MapCache::CachedMap& open(const MapSource& source) { return maps_.open(source); }
  /// `instance` has its default names and its queries, and `fields` are those of its entry in the suite.
  void add(core::Instance instance, const Fields& fields, const MapCache::CachedMap& open);
  /// The same, with the queries and any changes in `list`.
  void add(core::Instance instance, QueryList list, const Fields& fields, const MapCache::CachedMap& open);
  /// Makes the names unique. Throws InputError for a variant that applies to no instance.
  std::vector<core::Instance> finish(const std::string& suite_file);

 private:
  void check_applies_somewhere(std::size_t variant) const;
  std::vector<core::ResolvedVariant> resolve_on(const core::Instance& instance, const core::LoadedMap& map,
                                                std::size_t layer, const Location& where) const;

  const std::vector<core::PlannedVariant>& variants_;
  const Registry& registry_;
  MapCache maps_;
  std::vector<core::Instance> instances_;
  Location first_instance_at_;
  std::int64_t query_count_ = 0;
};

/// Whether the entry stands for a command line, and is in no suite file.
inline bool is_from_flags(const Fields& instance) { return instance.map().where().file.empty(); }

}  // namespace starbench::input
