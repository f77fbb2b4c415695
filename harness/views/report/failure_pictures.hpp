#pragma once

#include <map>
#include <optional>
#include <string>

#include "harness/core/space/scene.hpp"
#include "harness/store/stored_run.hpp"
#include "harness/support/json.hpp"

namespace starbench::views {

/// The maps and paths of a report's failure cards, within a budget of bytes. The run must outlive it.
class FailurePictures {
 public:
  explicit FailurePictures(const store::StoredRun& run) : run_(run) {}

  /// The picture's number, or nothing if its map was not kept or the page is full. Give the rows of one
  /// instance together, so that its map is read once.
  std::optional<std::size_t> add(const core::Row& row);

  /// The `scenes` and `failures` that harness/views/assets/report/failures.js draws.
  const Json& json() const { return data_; }
  /// What the green line is, in all the pictures so far.
  std::string optimal_path_name() const {
    return reference_name_.empty() ? "an optimal path"
                                   : "an optimal path or, where none is known, " + reference_name_;
  }

 private:
  struct StoredScene {
    std::size_t number;
    /// What its scene was arranged from.
    Point start;
  };

  const core::Scene& scene_of(std::size_t layer, Point start);
  void append(const char* list, Json value);

  const store::StoredRun& run_;
  Json data_{{"scenes", Json::array()}, {"failures", Json::array()}};
  std::size_t bytes_ = 0;
  /// By the map's hash and the layer.
  std::map<std::pair<std::string, std::size_t>, StoredScene> stored_scenes_;
  std::string reference_name_;
  /// The instance and the state that `map_` is of.
  std::optional<std::pair<std::uint32_t, std::string>> loaded_;
  std::optional<core::LoadedMap> map_;
  /// Of `map_`, by layer.
  std::map<std::size_t, core::Scene> scenes_;
};

}  // namespace starbench::views
