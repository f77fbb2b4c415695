#include "harness/core/space/scene.hpp"

#include <cmath>
#include <limits>

namespace starbench::core {

Position Tiling::centre(Point tile) const {
  return {origin.x + tile.x * pitch.x + (tile.y & 1) * stagger.x,
          origin.y + tile.y * pitch.y + (tile.x & 1) * stagger.y};
}

Position Tiling::locate(Position place) const {
  // Far enough to leave any map, and near enough for a renderer's arithmetic.
  constexpr double farthest = 1e6;
  if (const double distance = std::max(std::abs(place.x), std::abs(place.y)); distance > farthest)
    place = {place.x / distance * farthest, place.y / distance * farthest};
  const Point nearest = nearest_point(place);
  const Position middle = centre(nearest);
  return {middle.x + anchor.x + (place.x - nearest.x) * pitch.x,
          middle.y + anchor.y + (place.y - nearest.y) * pitch.y};
}

/// Each tile holds the points that are nearest to its centre.
Point Tiling::tile_at(Position spot) const {
  const Point guess = nearest_point({(spot.x - origin.x) / pitch.x, (spot.y - origin.y) / pitch.y});
  Point best = guess;
  double least = std::numeric_limits<double>::infinity();
  for (int y = guess.y + 1; y >= guess.y - 1; --y) {
    for (int x = guess.x + 1; x >= guess.x - 1; --x) {
      const Position middle = centre({x, y});
      const double handicap = contains({x, y}) && !is_wall({x, y}) ? 0 : 1e-5;
      const double distance = std::hypot(spot.x - middle.x, spot.y - middle.y) + handicap;
      if (distance >= least - 1e-9) continue;
      least = distance;
      best = {x, y};
    }
  }
  return best;
}

std::array<Position, 2> Tiling::bounds(Box tiles) const {
  const Position reach{std::ranges::max(outline, {}, &Position::x).x,
                       std::ranges::max(outline, {}, &Position::y).y};
  return {{{origin.x + tiles.first.x * pitch.x + std::min(stagger.x, 0.0) - reach.x,
            origin.y + tiles.first.y * pitch.y + std::min(stagger.y, 0.0) - reach.y},
           {origin.x + tiles.last.x * pitch.x + std::max(stagger.x, 0.0) + reach.x,
            origin.y + tiles.last.y * pitch.y + std::max(stagger.y, 0.0) + reach.y}}};
}

}  // namespace starbench::core
