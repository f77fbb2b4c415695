#include "harness/views/report/failure_pictures.hpp"

#include "harness/core/space/drawing.hpp"
#include "harness/views/pages/scene_json.hpp"

namespace starbench::views {

std::optional<std::size_t> FailurePictures::add(const core::Row& row) {
  constexpr std::size_t most_picture_bytes = 2'000'000;
  if (bytes_ > most_picture_bytes) return std::nullopt;
  if (const std::pair wanted(row.instance, row.map_state); std::exchange(loaded_, wanted) != wanted) {
    scenes_.clear();
    map_ = run_.stored_map(row.instance, row.map_state);
  }
  if (!map_) return std::nullopt;
  const std::size_t layer = map_->layer_at(row.ends.start).value_or(0);
  const core::Space& space = *map_->layers[layer];
  const store::RunRecord::InstanceRecord& instance = run_.record().instances[row.instance];
  const StoredScene fresh{stored_scenes_.size(), row.ends.start};
  const auto [entry, is_new] =
      stored_scenes_.try_emplace({instance.content_hash + row.map_state, layer}, fresh);
  const StoredScene& stored = entry->second;
  const core::Scene& scene = scene_of(layer, stored.start);
  if (is_new) append("scenes", scene_json(scene));
  Json picture = route_json(route_of(space, scene, row.ends, row.path.value_or(core::Path())));
  picture["scene"] = stored.number;
  picture["ends"] = packed_points(located(scene, row.ends));
  picture["optimal_path"] = packed_points(
      located(scene, row.optimal_cost ? space.plain_oracle()->optimal_path(row.ends) : core::Path()));
  if (!space.traits().has_optimum) reference_name_ = space.reference_path_name();
  append("failures", std::move(picture));
  return data_["failures"].size() - 1;
}

const core::Scene& FailurePictures::scene_of(std::size_t layer, Point start) {
  if (!scenes_.contains(layer)) scenes_.emplace(layer, map_->layers[layer]->drawing()->scene(start));
  return scenes_.at(layer);
}

void FailurePictures::append(const char* list, Json value) {
  bytes_ += text_of(value, -1).size();
  data_[list].push_back(std::move(value));
}

}  // namespace starbench::views
