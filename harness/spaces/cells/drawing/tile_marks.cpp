#include "harness/spaces/cells/drawing/tile_marks.hpp"

#include <cmath>

namespace starbench::spaces {
namespace {

class PathMarker {
 public:
  explicit PathMarker(const core::Tiling& tiling) : tiling_(tiling) {}

  void put(Point tile, TileMark mark) {
    if (!tiling_.contains(tile)) return;
    marked_.push_back({tile, tiling_.is_wall(tile) ? std::max(mark, TileMark::path_on_wall) : mark});
  }

  Point tile_of(Position place) const { return tiling_.tile_at(tiling_.locate(place)); }

  /// A line one tile thick. A faulty one is also searched finely for the walls that it clips.
  void segment(Position from_place, Position to_place, bool is_faulty) {
    constexpr std::size_t most_tiles = 4'000'000;
    const Position from = tiling_.locate(from_place);
    const Position to = tiling_.locate(to_place);
    const double steps =
        std::max(1.0, std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) - 1e-6));
    const int samples_a_step = is_faulty ? 64 : 1;
    for (int sample = 0; sample <= steps * samples_a_step && marked_.size() < most_tiles; ++sample) {
      const double share = sample / (steps * samples_a_step);
      const Point tile = tiling_.tile_at({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
      if (!tiling_.contains(tile)) return;
      if (sample % samples_a_step == 0 || tiling_.is_wall(tile))
        put(tile, is_faulty ? TileMark::fault : TileMark::path);
    }
  }

  MarkedPath take() { return std::move(marked_); }

 private:
  const core::Tiling& tiling_;
  MarkedPath marked_;
};

bool is_finite(Position place) { return std::isfinite(place.x) && std::isfinite(place.y); }

bool is_one_step(Position from, Position to) {
  return core::point_at(from) && core::point_at(to) && std::abs(to.x - from.x) <= 1 &&
         std::abs(to.y - from.y) <= 1;
}

}  // namespace

MarkedPath mark_path(const core::Tiling& tiling, Query query, const core::Path& path,
                     const core::PathCheck& check) {
  PathMarker marker(tiling);
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Position from = path[i == 0 ? 0 : i - 1];
    const Position to = path[i];
    if (!is_finite(from) || !is_finite(to)) continue;
    const Point tile = marker.tile_of(to);
    const bool is_faulty = !check.fault.empty() && check.faulty_step[1] == i;
    if (!is_one_step(from, to)) {
      marker.segment(from, to, is_faulty);
      marker.put(marker.tile_of(from), TileMark::bend);
      marker.put(tile, TileMark::bend);
      continue;
    }
    // A step onto a wall is plain to see without more marks.
    const bool is_marked = is_faulty && !(tiling.contains(tile) && tiling.is_wall(tile));
    marker.put(tile, is_marked ? TileMark::fault : TileMark::path);
    if (is_marked) marker.put(marker.tile_of(path[check.faulty_step[0]]), TileMark::fault);
  }
  marker.put(query.goal, TileMark::goal);
  marker.put(query.start, TileMark::start);
  return marker.take();
}

}  // namespace starbench::spaces
