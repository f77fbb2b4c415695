#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/spaces/catalogue.hpp"
#include "harness/spaces/cells/cell_space.hpp"
#include "harness/spaces/cells/testing/cell_episodes.hpp"
#include "harness/spaces/cells/testing/cell_test_map.hpp"
#include "harness/spaces/cells/testing/ring_maps.hpp"

namespace starbench::spaces {
namespace {

/// 1, and then of the others the lightest, the heaviest and a spread of those between.
std::vector<double> few_multipliers(std::vector<double> all) {
  std::erase(all, 1.0);
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  std::vector<double> few{1.0};
  const std::size_t kinds = std::min(all.size(), CellTestMap::letters.size() - 2);
  for (std::size_t i = 0; i < kinds; ++i) {
    few.push_back(all[i * (all.size() - 1) / std::max<std::size_t>(kinds - 1, 1)]);
  }
  return few;
}

class CellPainter {
 public:
  using Size = core::TrialGenerator::Size;

  CellPainter(std::shared_ptr<const CellGeometry> geometry, Random random) : random_(random) {
    map_.geometry = std::move(geometry);
  }

  core::Trial paint(Size size) {
    choose_size(size);
    map_.cells.assign(static_cast<std::size_t>(map_.width) * map_.height, CellTestMap::plain);
    // Some maps stay plain, for the variants that refuse terrain.
    if (map_.geometry->multipliers().size() > 1 && random_.chance(0.85)) add_terrain();
    add_walls();
    std::vector<Query> queries;
    for (int count = size == Size::medium ? 6 : between(1, 6); count > 0; --count) {
      queries.push_back(query_after(queries));
    }
    return {std::make_shared<CellTestMap>(std::move(map_)), std::move(queries)};
  }

 private:
  int between(int least, int most) { return core::draw_between(random_, least, most); }
  Point any_cell() { return map_.any_cell(random_); }

  void choose_size(Size size) {
    const auto choose = [this](int width, int least_height, int most_height) {
      map_.width = width;
      map_.height = between(least_height, most_height);
    };
    const int kind = size == Size::tiny ? 0 : random_.below(2000);
    if (size == Size::medium || (kind >= 1700 && kind < 1940)) {
      choose(between(6, 16), 6, 16);
    } else if (kind < 1500) {
      choose(between(1, 7), 1, 7);
    } else if (kind < 1700) {
      choose(between(4, 24), 1, 3);
    } else if (kind < 1988) {
      // Searches that pack rows into machine words go wrong at these widths.
      choose(core::draw_one_of(random_, {30, 31, 32, 33, 61, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130}), 1,
             6);
    } else if (kind < 1999) {
      choose(between(17, 66), 17, 48);
    } else {
      choose(between(62, 140), 62, 140);
    }
    if (random_.chance(0.5)) std::swap(map_.width, map_.height);
  }

  void scatter(std::uint8_t value, double density) {
    for (std::uint8_t& cell : map_.cells) {
      if (random_.chance(density)) cell = value;
    }
  }

  void add_block(std::uint8_t value) {
    const Point corner = any_cell();
    const int right = std::min(map_.width, corner.x + between(1, 1 + map_.width / 3));
    const int bottom = std::min(map_.height, corner.y + between(1, 1 + map_.height / 3));
    for (int y = corner.y; y < bottom; ++y) {
      for (int x = corner.x; x < right; ++x) map_.at({x, y}) = value;
    }
  }

  /// From edge to edge. Without gaps it seals off a part, if the move rule lets it.
  void add_line(Point direction) {
    const double gaps = core::draw_one_of(random_, {0.0, 0.1, 0.3});
    const Point middle = any_cell();
    for (const int sign : {1, -1}) {
      for (Point p = middle; map_.contains(p); p = {p.x + sign * direction.x, p.y + sign * direction.y}) {
        if (!random_.chance(gaps)) map_.at(p) = CellTestMap::wall;
      }
    }
  }

  int shape_count() { return between(1, 1 + (map_.width + map_.height) / 6); }

  void add_terrain() {
    for (int count = 1 + shape_count(); count > 0; --count) {
      const std::uint8_t kind = map_.any_ground(random_);
      if (random_.chance(0.5)) {
        add_block(kind);
      } else {
        scatter(kind, 0.3);
      }
    }
  }

  void add_walls() {
    const int style = random_.below(8);
    if (style < 5)
      return scatter(CellTestMap::wall,
                     core::draw_one_of(random_, {0.0, 0.03, 0.1, 0.2, 0.2, 0.3, 0.3, 0.45}));
    for (int count = shape_count(); count > 0; --count) {
      if (style == 5) add_line({1, core::draw_one_of(random_, {1, -1})});
      if (style == 6) add_line(core::draw_one_of(random_, {Point{1, 0}, Point{0, 1}}));
      if (style == 7) add_block(CellTestMap::wall);
    }
    if (random_.chance(0.3)) scatter(CellTestMap::wall, 0.1);
  }

  Point open_cell() {
    Point p = any_cell();
    for (int tries = 0; tries < 8 && map_.at(p) == CellTestMap::wall; ++tries) p = any_cell();
    return map_.opened(p);
  }

  Query query_after(std::span<const Query> earlier) {
    const Query query{open_cell(), open_cell()};
    switch (const std::size_t roll = random_.below(24U)) {
      case 5:
        return {map_.opened({0, query.start.y}), map_.opened({map_.width - 1, query.goal.y})};
      case 6:
        return {map_.opened({query.start.x, map_.height - 1}), map_.opened({query.goal.x, 0})};
      default:
        return core::next_query(roll, query, earlier);
    }
  }

  Random random_;
  CellTestMap map_;
};

class CellGenerator final : public core::TrialGenerator {
 public:
  explicit CellGenerator(const CellGeometry& model)
      : geometry_(std::static_pointer_cast<const CellGeometry>(
            geometry_of(model.rules(), few_multipliers(model.multipliers())))) {}

  std::string description() const override {
    const std::vector<double>& multipliers = geometry_->multipliers();
    return "maps with " + geometry_->description() +
           (multipliers.size() == 1 ? "" : fmt::format(", and terrain of {}", fmt::join(multipliers, ", ")));
  }

  core::Trial generate(Random random, Size size) const override {
    return CellPainter(geometry_, random).paint(size);
  }

  core::Trial near_tie(Random random, std::size_t round) const override { return rings_.make(random, round); }

  /// The ends are on either side of a wall whose only gap is at its far end.
  core::Trial large(Random random, std::size_t round) const override {
    constexpr std::array map_sides{24, 34, 48, 68, 96, 136, 192};
    const int side = map_sides[round % map_sides.size()] + random.below(4);
    CellDraft draft = CellDraft::filled(geometry_, {side, side}, CellTestMap::plain);
    for (int y = 1; y < side; ++y) draft.map.at({side - 2, y}) = CellTestMap::wall;
    draft.queries = {{{side - 3, side - 1}, {side - 1, side - 1}}};
    draft.orient(random);
    return std::move(draft).finish();
  }

  core::Trial excerpt(const core::Space& space, Query query, NodeId nodes) const override {
    const Grid& grid = static_cast<const CellSpace&>(space).grid();
    const auto most = static_cast<std::int32_t>(std::min(nodes, grid.size()));
    const int square = static_cast<int>(std::sqrt(most));
    const int width = std::min(grid.width(), std::max(square, most / grid.height()));
    const Point size{width, std::min(grid.height(), most / width)};
    // It is centred between the ends, as far as it can be with the start inside.
    const auto first_line = [&](CellDraft::Axis axis) {
      const int start = query.start.*axis;
      const int centred =
          std::clamp((start + query.goal.*axis - size.*axis) / 2, start - size.*axis + 1, start);
      // On hexes an odd offset would change which lines are shifted.
      return std::clamp(centred, 0, Point{grid.width(), grid.height()}.*axis - size.*axis) / 2 * 2;
    };
    const Point corner{first_line(&Point::x), first_line(&Point::y)};

    CellDraft draft = CellDraft::filled(geometry_, size, CellTestMap::wall);
    for (Point p; p.y < size.y; ++p.y) {
      for (p.x = 0; p.x < size.x; ++p.x) {
        const double multiplier = grid.multiplier(grid.node({corner.x + p.x, corner.y + p.y}));
        if (multiplier > 0) draft.map.at(p) = nearest_ground(multiplier);
      }
    }
    const auto inside = [&](Point p) {
      return Point{std::clamp(p.x - corner.x, 0, size.x - 1), std::clamp(p.y - corner.y, 0, size.y - 1)};
    };
    draft.queries = {{inside(query.start), inside(query.goal)}};
    return std::move(draft).finish();
  }

  std::optional<core::Trial> changing(Random random, Size size) const override {
    const core::Trial fixed = generate(Random(random.next()), size);
    return episode_on(static_cast<const CellTestMap&>(*fixed.map), fixed.queries, random);
  }

 private:
  std::uint8_t nearest_ground(double multiplier) const {
    const std::vector<double>& few = geometry_->multipliers();
    const auto ratio = [multiplier](double other) {
      return std::max(other / multiplier, multiplier / other);
    };
    return static_cast<std::uint8_t>(CellTestMap::plain +
                                     (std::ranges::min_element(few, {}, ratio) - few.begin()));
  }

  std::shared_ptr<const CellGeometry> geometry_;
  RingMaps rings_{geometry_};
};

}  // namespace

std::unique_ptr<core::TrialGenerator> CellGeometry::generator(const LoadSpace& /*load*/) const {
  return std::make_unique<CellGenerator>(*this);
}

}  // namespace starbench::spaces
