#include "harness/suite/queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "harness/formats/lines.hpp"
#include "harness/formats/random_queries.hpp"
#include "harness/support/text.hpp"

namespace starbench {
namespace {

std::optional<std::uint8_t> layer_at(const LoadedMap& map, Point cell) {
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    if (std::get<Grid>(map.layers[layer]).open(cell)) return layer;
  }
  return std::nullopt;
}

Point swapped(Point cell) { return {cell.y, cell.x}; }

constexpr std::string_view swap_hint =
    "; swapping x and y would fit: x is the column, y the row from the top";

/// Reads the ends of the queries that a user typed.
class EndReader {
 public:
  explicit EndReader(const SourcedMap& map) : map_(map) {
    for (const std::string& name : map.node_names) numbers_.emplace(name, numbers_.size());
  }

  Point read(const Yaml& end) const {
    if (std::holds_alternative<Grid>(map_.layers.front())) return read_cell(end);
    if (numbers_.empty()) return Graph::point(end.whole_number(1, node_count(map_.layers.front())) - 1);
    const auto found = numbers_.find(end.text());
    if (found == numbers_.end()) {
      end.fail(fmt::format("the graph has no node {}; {}", excerpt(end.text()),
                           suggest(end.text(), map_.node_names)));
    }
    return Graph::point(found->second);
  }

 private:
  Point read_cell(const Yaml& end) const {
    const std::span<const Yaml> parts = end.tuple(2, end.where().file.empty() ? "X,Y" : "[x, y]");
    constexpr std::int32_t largest = std::numeric_limits<std::int32_t>::max();
    return {static_cast<std::int32_t>(parts[0].whole_number(-largest, largest)),
            static_cast<std::int32_t>(parts[1].whole_number(-largest, largest))};
  }

  const SourcedMap& map_;
  std::map<std::string_view, NodeId> numbers_;
};

[[noreturn]] void fail_blocked(const Yaml& entry, Query ends, const LoadedMap& map) {
  const bool at_start = !layer_at(map, ends.start);
  const Point cell = at_start ? ends.start : ends.goal;
  const bool fits_swapped = layer_at(map, swapped(ends.start)) && layer_at(map, swapped(ends.goal));
  entry.fail(fmt::format("the {} [{}, {}] is a blocked cell{}", at_start ? "start" : "goal", cell.x, cell.y,
                         fits_swapped ? swap_hint : "; choose an open one"));
}

std::vector<PlannedQuery> typed_queries(const Yaml& list, const SourcedMap& map) {
  const EndReader reader(map);
  const std::string file = list.where().file;
  std::vector<PlannedQuery> queries;
  if (list.kind() != Yaml::Kind::list && list.kind() != Yaml::Kind::map) {
    list.fail_expecting("a list such as [{start: [0, 0], goal: [5, 7]}]");
  }
  for (const Yaml& entry : list.kind() == Yaml::Kind::list ? list.list() : list.one_or_more()) {
    const Fields fields(entry, {"start", "goal"});
    PlannedQuery query{.ends = {reader.read(fields.at("start")), reader.read(fields.at("goal"))},
                       .line = static_cast<std::uint32_t>(entry.where().line)};
    place_query(query, map, file);
    if (query.kind == PlannedQuery::Kind::blocked_end) fail_blocked(entry, query.ends, map);
    queries.push_back(query);
  }
  return queries;
}

std::vector<PlannedQuery> drawn_queries(const Yaml& value, const LoadedMap& map) {
  const Fields fields(value, {"count", "seed"});
  const std::int64_t count = fields.at("count").whole_number(1, max_queries);
  const std::int64_t seed = fields.find("seed") != nullptr ? fields.at("seed").whole_number(0, max_seed) : 1;
  const auto line = static_cast<std::uint32_t>(value.where().line);
  std::vector<PlannedQuery> queries;
  try {
    for (const Query& ends : random_queries(map.layers.front(), count, seed))
      queries.push_back({.ends = ends, .line = line});
  } catch (const Refusal& refusal) {
    value.fail(refusal.what());
  }
  return queries;
}

}  // namespace

std::vector<std::uint32_t> sampled_positions(const Fields& instance, std::size_t count) {
  const std::string_view key = instance.which_of({"every", "sample"});
  const std::size_t number = key.empty() ? 1 : instance.at(key).whole_number(1, max_queries);
  const bool spread = key == "sample";
  std::vector<std::uint32_t> positions(spread ? std::min(number, count) : (count + number - 1) / number);
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = spread ? i * count / positions.size() : i * number;
  return positions;
}

void place_query(PlannedQuery& query, const LoadedMap& map, const std::string& file) {
  const Grid* grid = std::get_if<Grid>(&map.layers.front());
  if (grid == nullptr) return;
  const auto [start, goal] = query.ends;
  if (!grid->contains(start) || !grid->contains(goal)) {
    const Point cell = grid->contains(start) ? goal : start;
    const bool fits_swapped = grid->contains(swapped(start)) && grid->contains(swapped(goal));
    throw InputError({file, query.line},
                     fmt::format("the {} [{}, {}] is off the map, which is {} wide and {} high{}",
                                 grid->contains(start) ? "goal" : "start", cell.x, cell.y, grid->width(),
                                 grid->height(), fits_swapped ? swap_hint : "; cells count from 0"));
  }
  const std::optional<std::uint8_t> start_layer = layer_at(map, start);
  const std::optional<std::uint8_t> goal_layer = layer_at(map, goal);
  query.layer = start_layer.value_or(0);
  if (!start_layer || !goal_layer) {
    query.kind = PlannedQuery::Kind::blocked_end;
  } else if (start_layer != goal_layer) {
    query.kind = PlannedQuery::Kind::across_layers;
  }
}

QueryList read_queries(const Fields& instance, const SourcedMap& map) {
  QueryList list{instance.map().where().file, {}};
  const std::string_view key = instance.which_of({"queries", "random"});
  if (key.empty()) return list;
  const Yaml& value = instance.at(key);
  const std::vector<PlannedQuery> all =
      key == "random" ? drawn_queries(value, map) : typed_queries(value, map);
  for (const std::uint32_t position : sampled_positions(instance, all.size())) {
    list.queries.emplace_back(all[position]).index = position;
  }
  return list;
}

}  // namespace starbench
