#include "harness/spaces/cells/cell_space.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "harness/core/space/path_measurer.hpp"
#include "harness/spaces/cells/cell_view.hpp"
#include "harness/spaces/cells/drawing/cell_drawing.hpp"
#include "harness/spaces/cells/swap_hint.hpp"
#include "harness/spaces/cells/wide_grids.hpp"
#include "harness/spaces/oracle/components.hpp"
#include "harness/spaces/oracle/fast_oracle.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/json.hpp"
#include "harness/support/parsing/yaml.hpp"

namespace starbench::spaces {
namespace {

/// Neighbours under every rule, hexes included.
constexpr std::array<Point, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

Point beside(Point cell, Point side) { return {cell.x + side.x, cell.y + side.y}; }

std::string off_the_map(const Grid& map, std::string_view what, const std::string& place, bool fits_swapped) {
  return fmt::format("the {} {} is off the map, which is {} wide and {} high{}", what, place, map.width(),
                     map.height(), fits_swapped ? swap_hint : "; cells count from 0");
}

}  // namespace

CellSpace::CellSpace(Grid grid, std::shared_ptr<const core::Geometry> geometry, core::OccupiedCells occupied)
    : Space(std::move(grid), std::move(geometry)), occupied_(std::move(occupied)) {}

CellSpace::~CellSpace() = default;

core::Space::Traits CellSpace::traits() const {
  return {
      .symmetric = steps_cost_the_same_both_ways(grid()), .uniform = grid().uniform(), .changeable = true};
}

std::string CellSpace::hash() const {
  const Grid& map = grid();
  std::string text =
      fmt::format("grid {} {} {} {} {} {} {}", map.width(), map.height(), name_of(map.rules().moves),
                  map.straight(), map.diagonal(), map.length(map.straight()), hash_of_values(map.cells()));
  text += " " + (map.wide() ? hash_of_values(map.cell_weights())
                            : fmt::to_string(fmt::join(map.multipliers(), " ")));
  if (!map.uniform() && map.rules().step_cost != StepCost::mean)
    text += fmt::format(" {}", name_of(map.rules().step_cost));
  return hash_of(text);
}

std::string CellSpace::content_hash(const std::string& its_hash) const {
  const std::vector<std::string_view> measures = measure_options().measures();
  if (measures.empty()) return its_hash;
  std::string text =
      fmt::format("{} {} {} ", its_hash, fmt::join(measures, ","), measure_options().resolution.value_or(0));
  if (occupied_) text.append(occupied_->begin(), occupied_->end());
  return hash_of(text);
}

Point CellSpace::read_end(const Yaml& end) const {
  const std::span<const Yaml> parts = end.tuple(2, end.where().file.empty() ? "X,Y" : "[x, y]");
  for (const Yaml& part : parts) {
    if (part.number() != std::floor(part.number())) {
      part.fail_expecting("a cell's whole numbers (for metres on a ROS map, set frame to world)");
    }
  }
  constexpr std::int32_t largest = std::numeric_limits<std::int32_t>::max();
  return {static_cast<std::int32_t>(parts[0].whole_number(-largest, largest)),
          static_cast<std::int32_t>(parts[1].whole_number(-largest, largest))};
}

std::optional<std::string> CellSpace::why_off_the_map(Query query) const {
  const Grid& map = grid();
  const auto [start, goal] = query;
  if (map.contains(start) && map.contains(goal)) return std::nullopt;
  const bool fits_swapped = map.contains({start.y, start.x}) && map.contains({goal.y, goal.x});
  return off_the_map(map, map.contains(start) ? "goal" : "start",
                     geometry()->place_text(map.contains(start) ? goal : start), fits_swapped);
}

std::optional<std::string> CellSpace::why_not_a_cell(Point cell) const {
  if (grid().contains(cell)) return std::nullopt;
  return off_the_map(grid(), "cell", geometry()->place_text(cell), grid().contains({cell.y, cell.x}));
}

std::shared_ptr<const core::Space> CellSpace::changed(std::span<const CellChange> changes) const {
  Grid map = grid();
  map.change(changes);
  core::OccupiedCells occupied = occupied_;
  for (const CellChange& change : changes) {
    if (occupied) (*occupied)[map.node(change.cell)] = change.multiplier == 0;
  }
  return static_cast<const CellGeometry&>(*geometry()).space_on(std::move(map), std::move(occupied));
}

/// An opened wall costs 1, unless all the open cells have one other cost, which it then shares.
double CellSpace::multiplier_when_open(Point cell) const {
  const Grid& map = grid();
  if (map.open(cell)) return map.multiplier(map.node(cell));
  std::call_once(ground_found_, [&] {
    const auto open_cell = std::ranges::find_if(map.cells(), std::identity());
    if (map.uniform() && open_cell != map.cells().end())
      ground_ = map.multiplier(static_cast<NodeId>(open_cell - map.cells().begin()));
  });
  return ground_;
}

/// Straight steps join the ends, so every move rule gets the same queries.
std::vector<Query> CellSpace::random_queries(std::size_t count, std::uint64_t seed) const {
  const Grid& map = grid();
  Components components(map.size());
  const auto neighbours = [&](NodeId node, const auto& visit) {
    const Point at = map.point(node);
    for (const Point side : sides) {
      if (map.open(beside(at, side))) visit(map.node(beside(at, side)));
    }
  };
  for (NodeId node = 0; node < map.size(); ++node) {
    if (map.cells()[node] != 0) components.flood(node, neighbours);
  }
  return components.draw_queries(domain(), count, seed);
}

Query CellSpace::query_near(Query query, Random& random) const {
  const auto moved = [&](Point cell) {
    const std::size_t first = random.below(sides.size());
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (const Point next = beside(cell, sides[(first + i) % sides.size()]); grid().open(next)) return next;
    }
    return cell;
  };
  return {moved(query.start), moved(query.goal)};
}

const core::PathMeasurer* CellSpace::measurer() const {
  std::call_once(measurer_made_, [this] {
    measurer_ = std::make_unique<const core::PathMeasurer>(tiling(), occupied_,
                                                           measure_options().resolution.value_or(1));
  });
  return measurer_.get();
}

const CellView& CellSpace::view() const {
  std::call_once(viewed_, [this] { view_ = std::make_unique<const CellView>(make_view()); });
  return *view_;
}

std::unique_ptr<core::PlainOracle> CellSpace::plain_oracle() const {
  return std::make_unique<PlainDijkstra<CellView>>(domain(), view());
}

std::unique_ptr<core::FastOracle> CellSpace::fast_oracle(std::span<const Query> queries) const {
  return std::make_unique<LandmarkOracle<CellView>>(domain(), view(), queries);
}

std::string CellSpace::oracle_version() const { return boost_oracle_version(1); }

std::unique_ptr<core::StepGraph> CellSpace::step_graph() const {
  return std::make_unique<StepsOfView<CellView>>(view());
}

std::optional<std::string> CellSpace::setting_for_heuristics() const {
  const Rules& rules = grid().rules();
  std::string text = fmt::format("{} moves", name_of(rules.moves));
  if (!rules.octile()) text += fmt::format(", costs {} and {}", rules.straight, rules.diagonal);
  if (grid().uniform()) return text;
  return text + ", terrain" +
         (rules.step_cost == StepCost::mean ? "" : fmt::format(" ({})", name_of(rules.step_cost)));
}

core::Tiling CellSpace::tiling() const { return tiling_of(grid()); }

std::unique_ptr<core::Drawing> CellSpace::drawing() const {
  return std::make_unique<CellDrawing>(*this, tiling());
}

Json CellSpace::stored() const {
  const Grid& map = grid();
  if (map.wide()) return stored_wide_grid(map);
  if (map.size() > 4096 * 4096) return nullptr;
  return {{"width", map.width()},
          {"height", map.height()},
          {"multipliers", std::vector(map.multipliers().begin(), map.multipliers().end())},
          {"cells", Json::binary({map.cells().begin(), map.cells().end()})}};
}

std::string CellSpace::why_no_cell(Position place) const {
  const std::string text = geometry()->place_text(place);
  return core::point_at(place) ? "the path leaves the map at " + text
                               : fmt::format("the path holds {}, which is not a cell", text);
}

}  // namespace starbench::spaces
