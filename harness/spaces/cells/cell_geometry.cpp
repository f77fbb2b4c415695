#include "harness/spaces/cells/cell_geometry.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

#include "harness/spaces/cells/wide_grids.hpp"
#include "harness/support/json.hpp"

namespace starbench::spaces {

std::string CellGeometry::description() const {
  std::string text = fmt::format("moves: {}", name());
  for (const auto& [key, value] : suite_keys()) {
    if (key != "moves") text += fmt::format(", {}: {}", key, value);
  }
  return text;
}

std::vector<core::SuiteKey> CellGeometry::suite_keys() const {
  std::vector<core::SuiteKey> keys;
  if (rules_.moves != Rules().moves) keys.push_back({"moves", name()});
  if (!rules_.octile()) keys.push_back({"costs", fmt::format("[{}, {}]", rules_.straight, rules_.diagonal)});
  if (rules_.step_cost != Rules().step_cost)
    keys.push_back({"step_cost", std::string(name_of(rules_.step_cost))});
  return keys;
}

std::string CellGeometry::place_text(Position place) const {
  return fmt::format("[{}, {}]", place.x, place.y);
}

std::array<std::string, 2> CellGeometry::place_fields(Point place) const {
  return {std::to_string(place.x), std::to_string(place.y)};
}

void CellGeometry::write_place(Position place, std::string& json) const {
  std::array<char, 64> text;
  // Whole numbers are far quicker to write as integers.
  const std::optional<Point> cell = core::point_at(place);
  const char* const end = cell ? fmt::format_to(text.data(), FMT_COMPILE("[{},{}]"), cell->x, cell->y)
                               : fmt::format_to(text.data(), "[{},{}]", place.x, place.y);
  json.append(text.data(), end - text.data());
}

std::optional<Position> CellGeometry::read_place(const simdjson::dom::element& json) const {
  simdjson::dom::array pair;
  Position place;
  const bool is_pair = json.get(pair) == simdjson::SUCCESS && pair.size() == 2 &&
                       pair.at(0).get(place.x) == simdjson::SUCCESS &&
                       pair.at(1).get(place.y) == simdjson::SUCCESS;
  return is_pair ? std::optional(place) : std::nullopt;
}

void CellGeometry::write(Json& instance) const {
  instance["moves"] = name();
  instance["costs"] = {rules_.straight, rules_.diagonal};
  instance["step_cost"] = name_of(rules_.step_cost);
  measure_options_.write(instance);
}

std::shared_ptr<const core::Space> CellGeometry::restore(const Json& map) const {
  if (map.contains("cell_multipliers")) return space_on(restore_wide_grid(map, rules_));
  return space_on(
      Grid(map.at("width"), map.at("height"), map.at("cells").get_binary(), rules_, map.at("multipliers")));
}

double CellGeometry::estimated_work(Query query, std::optional<double> optimum, NodeId nodes) const {
  const double half_the_map = nodes / 2.0;
  const double across = std::abs(query.start.x - query.goal.x);
  const double down = std::abs(query.start.y - query.goal.y);
  const double length = std::clamp(optimum.value_or(0), std::max(across, down), 1e9);
  // A search covers an area that grows with the square of the length, until it runs out of map.
  const double area = length * length / 5;
  return length + area * half_the_map / (area + half_the_map);
}

}  // namespace starbench::spaces
