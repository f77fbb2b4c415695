#include "harness/input/suite/queries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "harness/input/maps/nearest_open.hpp"
#include "harness/input/suite/changes.hpp"
#include "harness/input/suite/query_table.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

Point swapped(Point cell) { return {cell.y, cell.x}; }

std::string open_cell_hint(Point blocked, const core::LoadedMap& map) {
  const auto moved = [blocked](Point offset) { return Point{blocked.x + offset.x, blocked.y + offset.y}; };
  const std::optional<Point> nearest =
      nearest_open_offset([&](Point offset) { return map.layer_at(moved(offset)).has_value(); });
  if (!nearest) return ", as are all those near it; check which of the map's values are walls";
  return fmt::format("; the nearest open one is [{}, {}]", moved(*nearest).x, moved(*nearest).y);
}

/// A query whose ends a user chose, so that a blocked one is a mistake.
core::PlannedQuery chosen_query(Query ends, const Location& where, const core::LoadedMap& map) {
  core::PlannedQuery query{.ends = ends, .line = static_cast<std::uint32_t>(where.line)};
  place_query(query, map, where.file);
  if (query.kind != core::PlannedQuery::Kind::blocked_end) return query;
  const bool at_start = !map.layer_at(ends.start);
  const Point cell = at_start ? ends.start : ends.goal;
  const bool fits_swapped = map.layer_at(swapped(ends.start)) && map.layer_at(swapped(ends.goal));
  throw InputError(
      where, fmt::format("the {} [{}, {}] is a blocked cell{}", at_start ? "start" : "goal", cell.x, cell.y,
                         fits_swapped ? spaces::swap_hint : open_cell_hint(cell, map)));
}

/// The ends are open when each query is asked, but need not be so on the original map.
void check_against_history(QueryList& list, const SourcedMap& map) {
  const core::Space& ground = *map.layers.front();
  for (core::PlannedQuery& query : list.queries) place_query(query, map, list.file);
  place_in_history(list.queries, list.history.value(), ground);
  const auto blocked = std::ranges::find_if_not(list.queries, &core::PlannedQuery::is_searched);
  if (blocked == list.queries.end()) return;
  core::HistoryCursor cursor(ground, list.history.value());
  cursor.advance_to(static_cast<std::size_t>(blocked - list.queries.begin()));
  const bool at_start = !cursor.is_open(blocked->ends.start);
  throw InputError(
      {list.file, blocked->line},
      fmt::format("the {} {} is a blocked cell when this query is asked", at_start ? "start" : "goal",
                  ground.geometry()->place_text(at_start ? blocked->ends.start : blocked->ends.goal)));
}

QueryList typed_queries(const Yaml& list, const SourcedMap& map) {
  QueryList typed{.file = list.where().file};
  core::History history;
  if (list.kind() != Yaml::Kind::list && list.kind() != Yaml::Kind::map) {
    list.fail_expecting("a list such as [{start: [0, 0], goal: [5, 7]}]");
  }
  for (const Yaml& entry : list.kind() == Yaml::Kind::list ? list.list() : list.one_or_more()) {
    if (read_change(entry, map, history)) continue;
    const Fields fields(entry);
    const auto end = [&](std::string_view key, std::optional<Point> marked) {
      if (fields.find(key) == nullptr && marked) return *marked;
      if (fields.find(key) == nullptr && entry.where().file.empty()) {
        throw InputError(
            map.columns_per_end == 1
                ? "a graph has no queries of its own; give --start NODE and --goal NODE"
                : "a map has no queries of its own; give --start X,Y and --goal X,Y, or type one S "
                  "and one G on it");
      }
      return read_end(fields.at(key), map);
    };
    typed.queries.push_back({.ends = {end("start", map.marked_start), end("goal", map.marked_goal)},
                             .line = static_cast<std::uint32_t>(entry.where().line)});
    history.laid.push_back({0, static_cast<std::uint32_t>(history.placements.size())});
  }
  if (history.placements.empty()) {
    for (core::PlannedQuery& query : typed.queries)
      query = chosen_query(query.ends, {typed.file, query.line}, map);
  } else {
    typed.history = std::move(history);
    check_against_history(typed, map);
  }
  return typed;
}

std::vector<core::PlannedQuery> queries_in_file(const std::string& file, const SourcedMap& map,
                                                InputFiles& files) {
  const std::string bytes = files.read(file);
  if (map.read_queries && !has_ending(file, ".csv") && !has_ending(file, ".tsv"))
    return map.read_queries(bytes, file);
  if (has_ending(file, ".scen"))
    throw InputError({file}, "name a scenario file under 'scen:', not 'queries:'");
  std::vector<core::PlannedQuery> queries;
  for_each_query_row(bytes, file, map, [&](const Yaml& start, const Yaml& goal) {
    queries.push_back(chosen_query({read_end(start, map), read_end(goal, map)}, start.where(), map));
  });
  return queries;
}

std::vector<core::PlannedQuery> drawn_queries(const Yaml& value, RandomPairs random,
                                              const core::LoadedMap& map) {
  const auto line = static_cast<std::uint32_t>(value.where().line);
  std::vector<core::PlannedQuery> queries;
  try {
    for (const Query& ends : map.layers.front()->random_queries(random.count, random.seed))
      queries.push_back({.ends = ends, .line = line});
  } catch (const Refusal& refusal) {
    value.fail(refusal.what());
  }
  return queries;
}

}  // namespace

Point read_end(const Yaml& end, const SourcedMap& map) {
  return map.read_end ? map.read_end(end) : map.layers.front()->read_end(end);
}

void QueryList::sample(const Fields& instance) {
  std::size_t kept = 0;
  for (const std::uint32_t position : sampled_positions(instance, queries.size())) {
    (queries[kept] = queries[position]).index = position;
    if (history) history->laid[kept] = history->laid[position];
    ++kept;
  }
  queries.resize(kept);
  queries.shrink_to_fit();
  if (history) history->laid.resize(kept);
}

std::vector<std::uint32_t> sampled_positions(const Fields& instance, std::size_t count) {
  const std::string_view key = instance.which_of({"every", "sample"});
  const std::size_t number = key.empty() ? 1 : instance.at(key).whole_number(1, max_queries);
  const bool spread = key == "sample";
  std::vector<std::uint32_t> positions(spread ? std::min(number, count) : (count + number - 1) / number);
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = spread ? i * count / positions.size() : i * number;
  return positions;
}

void place_query(core::PlannedQuery& query, const core::LoadedMap& map, const std::string& file) {
  if (const std::optional<std::string> problem = map.layers.front()->why_off_the_map(query.ends)) {
    throw InputError({file, query.line}, *problem);
  }
  const auto [start, goal] = query.ends;
  const std::optional<std::uint8_t> start_layer = map.layer_at(start);
  const std::optional<std::uint8_t> goal_layer = map.layer_at(goal);
  query.layer = start_layer.value_or(0);
  if (!start_layer || !goal_layer) {
    query.kind = core::PlannedQuery::Kind::blocked_end;
  } else if (start_layer != goal_layer) {
    query.kind = core::PlannedQuery::Kind::across_layers;
  }
}

std::optional<RandomPairs> RandomPairs::read(const Fields& instance) {
  if (instance.find("random") == nullptr) return std::nullopt;
  const Fields fields(instance.at("random"), {"count", "seed"});
  const Yaml* seed = fields.find("seed");
  return RandomPairs{static_cast<std::size_t>(fields.at("count").whole_number(1, max_queries)),
                     static_cast<std::uint64_t>(seed != nullptr ? seed->whole_number(0, max_seed) : 1)};
}

QueryList read_queries(const Fields& instance, std::optional<RandomPairs> random, const SourcedMap& map,
                       InputFiles& files) {
  QueryList list{instance.map().where().file, {}};
  const std::string_view key = instance.which_of({"queries", "random", "walk"});
  if (key.empty()) {
    if (map.marked_start && map.marked_goal)
      list.queries = {chosen_query({*map.marked_start, *map.marked_goal}, instance.map().where(), map)};
    return list;
  }
  const Yaml& value = instance.at(key);
  if (key == "walk") {
    instance.refuse({"every", "sample", "episode"},
                    "cannot go with 'walk', in which each robot is an episode");
    return read_walk(value, map);
  }
  if (random) {
    list.queries = drawn_queries(value, *random, map);
  } else if (value.kind() == Yaml::Kind::text) {
    list.file = files.find_one(value).string();
    list.queries = queries_in_file(list.file, map, files);
  } else {
    list = typed_queries(value, map);
  }
  list.sample(instance);
  return list;
}

}  // namespace starbench::input
