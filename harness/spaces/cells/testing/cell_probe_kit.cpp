#include <algorithm>
#include <cmath>

#include "algorithms/domain/hex_layout.hpp"
#include "harness/core/space/testing/heuristic_causes.hpp"
#include "harness/core/space/testing/probe_kit.hpp"
#include "harness/spaces/cells/cell_space.hpp"
#include "harness/spaces/cells/testing/plain_cells.hpp"

namespace starbench::spaces {
namespace {

const Grid& grid_of(const core::Space& space) { return static_cast<const CellSpace&>(space).grid(); }

/// The cost across an empty map, under the rules of the map that it is used on.
core::Distance::Between open_map_distance(const core::Space& space) {
  const Grid& grid = grid_of(space);
  const Rules rules = grid.rules();
  if (is_hex(rules.moves)) {
    return [&grid, layout = HexLayout(rules.moves)](NodeId from, NodeId to) {
      return grid.rules().straight * static_cast<double>(layout.steps(grid.point(from), grid.point(to)));
    };
  }
  const double diagonal = grid.has_diagonals() ? rules.diagonal : 2 * rules.straight;
  return [&grid, straight = rules.straight, diagonal](NodeId from, NodeId to) {
    const int across = std::abs(grid.point(from).x - grid.point(to).x);
    const int down = std::abs(grid.point(from).y - grid.point(to).y);
    return straight * std::abs(across - down) + diagonal * std::min(across, down);
  };
}

std::vector<core::Distance> cell_distances(const Rules& rules) {
  using Formula = double (*)(double, double);
  std::vector<core::Distance> all{{.on = open_map_distance}, core::Distance::zero()};
  // On hexes, some steps change both x and y and cost no more than the others.
  const double slant = is_hex(rules.moves)          ? rules.straight
                       : rules.moves == Moves::four ? 2 * rules.straight
                                                    : rules.diagonal;
  const auto add = [&](Formula formula, double unit, core::Cause mistake) {
    const bool overestimates = unit * formula(1000, 1000) > 1000 * slant * (1 + 1e-9) ||
                               unit * formula(1000, 0) > 1000 * rules.straight * (1 + 1e-9);
    all.push_back({overestimates ? std::optional(std::move(mistake)) : std::nullopt,
                   [formula, unit](const core::Space& space) {
                     return [&grid = grid_of(space), formula, unit](NodeId from, NodeId to) {
                       const Point a = grid.point(from);
                       const Point b = grid.point(to);
                       return unit * formula(std::abs(a.x - b.x), std::abs(a.y - b.y));
                     };
                   }});
  };
  const Formula octile = [](double x, double y) {
    return std::abs(x - y) + std::numbers::sqrt2 * std::min(x, y);
  };
  // A planner may forget to scale its heuristic by the cost of a straight step.
  for (const double unit : {rules.straight, 1.0}) {
    add([](double x, double y) { return std::hypot(x, y); }, unit,
        core::overestimating("euclidean", "Euclidean distance"));
    add([](double x, double y) { return std::max(x, y); }, unit,
        core::overestimating("chebyshev", "Chebyshev distance"));
    add(octile, unit, core::overestimating("octile", "octile distance"));
    if (rules.moves != Moves::four || unit != rules.straight)
      add([](double x, double y) { return x + y; }, unit, core::manhattan_cause());
    add([](double x, double y) { return x * x + y * y; }, unit, core::squared_cause());
    if (unit == 1) break;
  }
  return all;
}

/// Mirrors and turns a map, and the ends of its queries.
core::Probe oriented(PlainCells cells, std::vector<Query> queries, int orientation) {
  const auto apply = [&](void (PlainCells::*turn)(), auto move) {
    (cells.*turn)();
    for (Query& query : queries) query = {move(query.start), move(query.goal)};
  };
  for (const int bit : {1, 2, 4}) {
    if ((orientation & bit) != 0 && bit != 2) {
      apply(&PlainCells::flip, [&cells](Point end) { return Point{end.x, cells.height - 1 - end.y}; });
    } else if ((orientation & bit) != 0) {
      apply(&PlainCells::transpose, [](Point end) { return Point{end.y, end.x}; });
    }
  }
  return {std::move(cells).space(), std::move(queries)};
}

/// A field above a wall with a gap at each end. The way through the left gap has `diagonals` more diagonal
/// steps than the way through the right one, and `straights` fewer straight ones, under every corner rule.
///
///     . . . S
///     . . . .
///     . . . .
///     . . . .
///     . @ @ .
///     . G . .
core::Probe diagonal_probe(const Rules& rules, int diagonals, int straights, int orientation) {
  const int bottom = diagonals + 2;
  PlainCells cells = PlainCells::walls(rules, diagonals + 1, bottom + 1);
  cells.open({0, 0}, {diagonals, bottom});
  for (int x = 1; x < diagonals; ++x) cells.at({x, bottom - 1}) = 0;
  return oriented(std::move(cells), {{{diagonals, 0}, {diagonals - straights / 2, bottom}}}, orientation);
}

/// One for each gap between the costs that a diagonal is likely to have.
std::vector<core::Probe> diagonal_probes(const Rules& rules, int orientation) {
  constexpr int most_diagonals = 100;
  std::vector<double> ratios(usual_diagonals.begin(), usual_diagonals.end());
  ratios.push_back(rules.diagonal / rules.straight);
  std::ranges::sort(ratios);
  std::vector<core::Probe> rule_probes;
  for (std::size_t i = 1; i < ratios.size(); ++i) {
    for (int diagonals = 3; diagonals <= most_diagonals; ++diagonals) {
      const int straights = 2 * static_cast<int>(ratios[i - 1] * diagonals / 2 + 1e-9) + 2;
      if (straights >= ratios[i] * diagonals - 1e-9 || straights >= 2 * diagonals) continue;
      rule_probes.push_back(diagonal_probe(rules, diagonals, straights, orientation));
      break;
    }
  }
  return rule_probes;
}

/// The maps are square and have a border of walls, so that mistakes about the edges play no part.
core::NodeLimitProbes cell_node_limit_probes(const Rules& rules, NodeId steps) {
  const int last = static_cast<int>(std::ceil(std::sqrt(2.0 * steps))) | 1;
  const PlainCells solid = PlainCells::walls(rules, last + 2, last + 2);

  PlainCells winding = solid;
  std::vector<Query> queries;
  const auto dig = [&](Point cell) {
    winding.at(cell) = 1;
    queries.push_back({{1, 1}, cell});
  };
  for (int y = 1; y <= last; y += 2) {
    const bool rightward = y % 4 == 1;
    for (int i = 1; i <= last; ++i) dig({rightward ? i : last + 1 - i, y});
    if (y < last) dig({rightward ? last : 1, y + 1});
  }

  // The goal is just behind a wall, and the door is at the wall's far end.
  PlainCells hall = solid;
  hall.open({1, 1}, {last, last});
  for (int x = 1; x < last; ++x) hall.at({x, last - 1}) = 0;
  return {.passage = oriented(winding, queries, 0),
          .turned_passage = oriented(winding, queries, core::ProbeKit::orientations - 1),
          .hall = oriented(hall, {{{1, last - 2}, {1, last}}}, 0)};
}

template <class Choose>
core::ProbeKit::Reshape squaring(Choose side_of) {
  return [side_of](const core::Space& space) {
    PlainCells cells = PlainCells::of(grid_of(space));
    const std::int32_t side = side_of(cells.width, cells.height);
    cells.rearrange(side, side, std::identity());
    return std::move(cells).space();
  };
}

}  // namespace

core::ProbeKit CellGeometry::probe_kit(const core::Space& sample) const {
  core::ProbeKit kit{
      .lightest =
          [](const core::Space& space) {
            const Grid& grid = grid_of(space);
            return grid.length(grid.straight() * grid.lightest()) / grid.rules().straight;
          },
      .node_limit_probes = [rules = rules_](NodeId steps) { return cell_node_limit_probes(rules, steps); },
      .is_square = [](const core::Space& space) { return grid_of(space).width() == grid_of(space).height(); },
      .padded_to_square = squaring(std::ranges::max),
      .cut_to_square = squaring(std::ranges::min)};
  if (is_any_angle(rules_.moves)) return kit;
  kit.distances = cell_distances(rules_);
  if (grid_of(sample).has_diagonals()) {
    kit.rule_probes = [rules = rules_](int orientation) { return diagonal_probes(rules, orientation); };
  }
  return kit;
}

}  // namespace starbench::spaces
