#pragma once

#include <memory>
#include <mutex>
#include <nlohmann/json_fwd.hpp>

#include "harness/core/experiment.hpp"
#include "harness/core/space/scene.hpp"

namespace starbench::views {

/// A recorded search takes about 100 bytes a node, and is sent again after each stroke.
inline constexpr std::size_t most_nodes_to_play = std::size_t{1024} * 1024;

/// One query on one map, as the page has them now.
struct MapQuery {
  /// Without its variants.
  core::Instance instance;
  /// Into the instance's `queries`.
  std::size_t query = 0;
  /// What the query is asked on, and its shapes.
  std::shared_ptr<const core::Space> space;
  std::shared_ptr<const core::Scene> scene;

  Query ends() const { return instance.queries[query].ends; }
};

/// Reads the map and the ends in a request. Safe from any thread. The request has one of:
///
///     grid      {columns, rows, multipliers, cells}, with two hexadecimal digits a cell; `rules` and `ends`
///     generate  {kind, width, height, seed}; `rules`
///     row       {instance, query} of the suite, as it is there; or with other `ends`
class MapQueryReader {
 public:
  /// Both must outlive it.
  MapQueryReader(const core::Experiment& suite, const Registry& registry)
      : suite_(suite), registry_(registry) {}

  /// Throws InputError, Refusal, or as nlohmann/json does.
  MapQuery read(const nlohmann::json& request) const;

 private:
  MapQuery row_of_suite(std::size_t instance, std::size_t query) const;

  const core::Experiment& suite_;
  const Registry& registry_;
  /// Each panel asks for the same row in turn, and a large one is slow to read and lay out.
  mutable std::mutex mutex_;
  mutable std::optional<std::pair<std::size_t, std::size_t>> last_row_;
  mutable MapQuery last_map_query_;
};

/// A whole number in a request, which must be less than `count`.
std::size_t index_below(const nlohmann::json& value, std::size_t count, std::string_view what);

}  // namespace starbench::views
