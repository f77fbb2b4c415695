#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/core/space/history.hpp"
#include "harness/input/suite/map_source.hpp"

namespace starbench::input {

/// The positions that an instance's `every` or `sample` keeps out of `count`.
std::vector<std::uint32_t> sampled_positions(const Fields& instance, std::size_t count);

/// Sets a query's kind and layer. Throws InputError, at its line of `file`, for an end that is off the map.
void place_query(core::PlannedQuery& query, const core::LoadedMap& map, const std::string& file);

/// An instance's `random`. It is read before the map, which may be slow to make.
struct RandomPairs {
  std::size_t count;
  std::uint64_t seed;

  static std::optional<RandomPairs> read(const Fields& instance);
};

struct QueryList {
  std::string file;
  std::vector<core::PlannedQuery> queries;
  /// Present if the map changes.
  std::optional<core::History> history;

  /// Keeps the queries that the instance's `every` or `sample` picks, and every change.
  void sample(const Fields& instance);
};

/// Reads a place as the map's queries have it.
Point read_end(const Yaml& end, const SourcedMap& map);

/// The queries that an instance's `queries`, `random` or `walk` asks of `map`, sampled and placed. With none,
/// there is one from its S to its G if it has those.
QueryList read_queries(const Fields& instance, std::optional<RandomPairs> random, const SourcedMap& map,
                       InputFiles& files);

}  // namespace starbench::input
