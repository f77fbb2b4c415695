#include "harness/spaces/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/spaces/any_angle/any_angle_space.hpp"
#include "harness/spaces/cells/wide_grids.hpp"
#include "harness/spaces/graph/graph_space.hpp"
#include "harness/spaces/grid/grid_space.hpp"
#include "harness/spaces/hex/hex_space.hpp"
#include "harness/support/json.hpp"

namespace starbench::spaces {
namespace {

/// A kind of space on a grid of cells, and the values of `moves` that choose it.
struct CellKind {
  std::span<const Moves> moves;
  std::shared_ptr<const CellGeometry> (*geometry)(const Rules&, std::vector<double>, core::MeasureOptions);
};

template <class Kind>
constexpr CellKind chosen_by(std::span<const Moves> moves) {
  return {moves,
          [](const Rules& rules, std::vector<double> multipliers,
             core::MeasureOptions measure_options) -> std::shared_ptr<const CellGeometry> {
            return std::make_shared<const GeometryOf<Kind>>(rules, std::move(multipliers),
                                                            std::move(measure_options));
          }};
}

constexpr std::array cell_kinds{
    chosen_by<GridSpace>(square_moves),
    chosen_by<HexSpace>(hex_moves),
    chosen_by<AnyAngleSpace>(any_angle_moves),
};

std::shared_ptr<const CellGeometry> cell_geometry(const Rules& rules, std::vector<double> multipliers,
                                                  core::MeasureOptions measure_options = {}) {
  for (const CellKind& kind : cell_kinds) {
    if (std::ranges::count(kind.moves, rules.moves) > 0)
      return kind.geometry(rules, std::move(multipliers), std::move(measure_options));
  }
  throw Refusal("no space has moves: " + std::string(name_of(rules.moves)));
}

template <class Values>
auto named(const Values& values, const std::string& name) {
  const auto found = std::ranges::find(values, name, [](auto value) { return name_of(value); });
  if (found == values.end()) throw std::out_of_range("unknown rule " + name);
  return *found;
}

}  // namespace

std::vector<Moves> all_moves() {
  std::vector<Moves> all;
  for (const CellKind& kind : cell_kinds) all.insert(all.end(), kind.moves.begin(), kind.moves.end());
  return all;
}

std::shared_ptr<const core::Geometry> geometry_of(const Rules& rules, std::vector<double> multipliers) {
  return cell_geometry(rules, std::move(multipliers));
}

std::shared_ptr<const core::Geometry> read_geometry(const Json& instance) {
  if (!instance.contains("moves")) {
    return std::make_shared<const GraphGeometry>(instance.value("nodes", std::vector<std::string>()));
  }
  return cell_geometry({.moves = named(all_moves(), instance.at("moves")),
                        .straight = instance.at("costs").at(0),
                        .diagonal = instance.at("costs").at(1),
                        .step_cost = named(step_costs, instance.value("step_cost", "mean"))},
                       {}, core::MeasureOptions::read(instance));
}

std::shared_ptr<const core::Space> space_of(Grid grid, core::MeasureOptions measure_options,
                                            core::OccupiedCells occupied) {
  std::vector<double> multipliers;
  if (grid.wide()) {
    // They are only a sample, and a counterexample reads better with short ones.
    for (const double multiplier : spread_of_multipliers(grid))
      multipliers.push_back(std::stod(fmt::format("{:.3g}", multiplier)));
  } else if (!grid.uniform()) {
    multipliers.assign(grid.multipliers().begin(), grid.multipliers().end());
  }
  const std::shared_ptr<const CellGeometry> geometry =
      cell_geometry(grid.rules(), std::move(multipliers), std::move(measure_options));
  return geometry->space_on(std::move(grid), std::move(occupied));
}

std::shared_ptr<const core::Space> space_of(Graph graph, std::vector<std::string> names) {
  return std::make_shared<const GraphSpace>(std::move(graph),
                                            std::make_shared<const GraphGeometry>(std::move(names)));
}

}  // namespace starbench::spaces
