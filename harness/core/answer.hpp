#pragma once

#include <optional>
#include <string>

#include "algorithms/registry/searcher.hpp"
#include "harness/core/metric.hpp"
#include "harness/core/space/geometry.hpp"
#include "harness/core/status.hpp"

namespace starbench::core {

/// A planner gave no usable reply.
struct Fault {
  /// `timeout` or `crash`.
  Status status;
  std::string reason;
  /// It failed on the map, before it saw the query.
  bool in_preparing = false;
};

/// What a planner said to one query, before anyone has checked it.
struct Answer {
  SearchResult result;
  /// The counters that it kept, and its own metrics.
  Measurements measurements;
  /// Measured around a built-in search. From an outside planner it is a claim, and may be absent.
  std::optional<std::int64_t> time_ns;
  /// Of an outside planner: from sending the query to having the whole reply.
  std::optional<std::int64_t> round_trip_ns;
  std::optional<Fault> fault;

  /// On a map that changes, since the query before. The time is absent if a planner was started in between.
  struct Updates {
    std::uint64_t changed_cells = 0;
    std::optional<std::int64_t> time_ns = 0;
  };
  std::optional<Updates> updates;
};

/// The result's points in one form, whichever it gave. Overwrites `path`.
inline void copy_path(const SearchResult& result, Path& path) {
  path = result.waypoints;
  if (!path.empty()) return;
  path.resize(result.path.size());
  for (std::size_t i = 0; i < path.size(); ++i) path[i] = position_of(result.path[i]);
}

inline Path path_of(const SearchResult& result) {
  Path path;
  copy_path(result, path);
  return path;
}

}  // namespace starbench::core
