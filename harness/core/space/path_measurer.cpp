#include "harness/core/space/path_measurer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace starbench::core {
namespace {

/// A smaller move, in cells, or a smaller turn, in radians, is taken for rounding.
constexpr double least_measured = 1e-6;

constexpr std::array<Point, 4> quarters{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

Position offset(Position from, Position to) { return {to.x - from.x, to.y - from.y}; }
double dot(Position a, Position b) { return a.x * b.x + a.y * b.y; }
double cross(Position a, Position b) { return a.x * b.y - a.y * b.x; }
double norm(Position a) { return std::sqrt(dot(a, a)); }

double turn_at(Position before, Position at, Position after) {
  const Position in = offset(before, at);
  const Position out = offset(at, after);
  return std::atan2(std::abs(cross(in, out)), dot(in, out));
}

}  // namespace

struct PathMeasurer::Segment {
  double distance_to(Position point) const {
    const Position way = offset(from, to);
    const Position aside = offset(from, point);
    const double along = from == to ? 0 : std::clamp(dot(aside, way) / dot(way, way), 0.0, 1.0);
    return norm({aside.x - along * way.x, aside.y - along * way.y});
  }

  /// To a polygon that it does not enter. The nearest points then include an end or a corner.
  double distance_to(Position centre, std::span<const Position> outline) const {
    const Segment moved{offset(centre, from), offset(centre, to)};
    double least = std::numeric_limits<double>::infinity();
    Position previous = outline.back();
    for (const Position corner : outline) {
      const Segment side{std::exchange(previous, corner), corner};
      least = std::min(
          {least, moved.distance_to(corner), side.distance_to(moved.from), side.distance_to(moved.to)});
    }
    return least;
  }

  /// No more than its distance to the box: the widest gap along either axis, or across its own direction.
  double gap_to(const std::array<Position, 2>& box) const {
    const auto [low, high] = box;
    const double gap =
        norm({std::max({0.0, low.x - std::max(from.x, to.x), std::min(from.x, to.x) - high.x}),
              std::max({0.0, low.y - std::max(from.y, to.y), std::min(from.y, to.y) - high.y})});
    if (from == to) return gap;
    const Position way = offset(from, to);
    const Position middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
    const double reach = (std::abs(way.y) * (high.x - low.x) + std::abs(way.x) * (high.y - low.y)) / 2;
    return std::max(gap, (std::abs(cross(way, offset(from, middle))) - reach) / norm(way));
  }

  Position from;
  Position to;
};

PathMeasurer::PathMeasurer(Tiling tiling, const OccupiedCells& occupied, double unit)
    : tiling_(std::move(tiling)), unit_(unit) {
  Level tiles{tiling_.columns, tiling_.rows, occupied.value_or(std::vector<bool>())};
  if (!occupied) {
    tiles.occupied.resize(tiling_.cells.size());
    for (std::size_t i = 0; i < tiling_.cells.size(); ++i) tiles.occupied[i] = tiling_.cells[i] == 0;
  }
  levels_.push_back(std::move(tiles));
  while (levels_.back().occupied.size() > 1) {
    const Level& below = levels_.back();
    Level level{(below.columns + 1) / 2, (below.rows + 1) / 2};
    for (Point block; block.y < level.rows; ++block.y) {
      for (block.x = 0; block.x < level.columns; ++block.x) {
        level.occupied.push_back(std::ranges::any_of(quarters, [&](Point quarter) {
          return below.holds({2 * block.x + quarter.x, 2 * block.y + quarter.y});
        }));
      }
    }
    levels_.push_back(std::move(level));
  }
}

std::vector<Position> PathMeasurer::vertices(std::span<const Position> path) const {
  std::vector<Position> kept;
  for (const Position place : path) {
    const Position next = tiling_.locate(place);
    if (!kept.empty() && norm(offset(kept.back(), next)) < least_measured) continue;
    if (kept.size() > 1 && turn_at(kept.end()[-2], kept.back(), next) < least_measured) kept.pop_back();
    kept.push_back(next);
  }
  return kept;
}

double PathMeasurer::length(std::span<const Position> path) const {
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i)
    sum += norm(offset(tiling_.locate(path[i - 1]), tiling_.locate(path[i])));
  return sum * unit_;
}

std::vector<double> PathMeasurer::turns(std::span<const Position> path) const {
  const std::vector<Position> points = vertices(path);
  std::vector<double> angles;
  for (std::size_t i = 2; i < points.size(); ++i)
    angles.push_back(turn_at(points[i - 2], points[i - 1], points[i]));
  return angles;
}

std::optional<double> PathMeasurer::clearance(std::span<const Position> path) const {
  if (!levels_.back().holds({0, 0})) return std::nullopt;
  const std::vector<Position> points = vertices(path);
  double least = std::numeric_limits<double>::infinity();
  Position from = points.front();
  for (const Position to : points) approach({std::exchange(from, to), to}, levels_.size() - 1, {0, 0}, least);
  return least < least_measured ? 0 : least * unit_;
}

/// Branch and bound, with the nearest quarter first.
void PathMeasurer::approach(const Segment& segment, std::size_t level, Point block, double& least) const {
  if (level == 0) {
    least = std::min(least, segment.distance_to(tiling_.centre(block), tiling_.outline));
    return;
  }
  const std::int32_t side = 1 << (level - 1);
  std::array<std::pair<double, Point>, quarters.size()> parts;
  std::ranges::transform(quarters, parts.begin(), [&](Point quarter) {
    const Point part{2 * block.x + quarter.x, 2 * block.y + quarter.y};
    if (!levels_[level - 1].holds(part)) return std::pair(least, part);
    const Box tiles{{part.x * side, part.y * side}, {(part.x + 1) * side - 1, (part.y + 1) * side - 1}};
    return std::pair(segment.gap_to(tiling_.bounds(tiles)), part);
  });
  std::ranges::sort(parts);
  for (const auto& [gap, part] : parts) {
    if (gap < least) approach(segment, level - 1, part, least);
  }
}

}  // namespace starbench::core
