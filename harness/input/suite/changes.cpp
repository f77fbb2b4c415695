#include "harness/input/suite/changes.hpp"

#include <fmt/format.h>

#include "harness/spaces/catalogue.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace fs = std::filesystem;
namespace {

constexpr std::int64_t max_robots = 100'000;

void require_cells(const Yaml& value, std::string_view key, const SourcedMap& map) {
  if (!map.layers.front()->traits().changeable)
    value.fail(fmt::format("'{}' needs a map of cells; a graph cannot change", key));
}

/// Each robot's start and goal, which reach each other on the true map.
std::vector<Query> ends_of_walks(const Fields& walk, const SourcedMap& map) {
  const core::Space& ground = *map.layers.front();
  if (walk.find("start") == nullptr && walk.find("goal") == nullptr) {
    if (walk.find("count") == nullptr && (!map.marked_start || !map.marked_goal))
      walk.map().fail("a walk needs a count of robots, as in {count: 20, sensor: 10}, or a start and a goal");
    const Yaml* seed = walk.find("seed");
    try {
      if (const Yaml* count = walk.find("count")) {
        return ground.random_queries(count->whole_number(1, max_robots),
                                     seed != nullptr ? seed->whole_number(0, max_seed) : 1);
      }
    } catch (const Refusal& refusal) {
      walk.map().fail(refusal.what());
    }
  }
  walk.refuse({"count", "seed"}, "cannot go with the start and the goal of one robot");
  const auto end = [&](std::string_view key, std::optional<Point> marked) {
    return walk.find(key) == nullptr && marked ? *marked : read_end(walk.at(key), map);
  };
  const Query ends{end("start", map.marked_start), end("goal", map.marked_goal)};
  if (const std::optional<std::string> problem = ground.why_off_the_map(ends)) walk.map().fail(*problem);
  if (!ground.is_open(ends.start) || !ground.is_open(ends.goal) || !ground.plain_oracle()->optimum(ends))
    walk.map().fail("a robot needs an open start, and an open goal that it can reach");
  return {ends};
}

}  // namespace

bool read_change(const Yaml& entry, const SourcedMap& map, core::History& history) {
  const Fields fields(entry, {"start", "goal", "block", "open"});
  const std::string_view key = fields.which_of({"block", "open"});
  if (key.empty()) return false;
  fields.refuse({"start", "goal"}, fmt::format("cannot go with '{}'; each is an entry of its own", key));
  require_cells(entry, key, map);
  const Yaml& cells = fields.at(key);
  if (cells.kind() != Yaml::Kind::list) cells.fail_expecting("a list of cells such as [[3, 1], [4, 1]]");
  const bool is_one_cell = !cells.list().empty() && cells.list().front().kind() == Yaml::Kind::text;
  for (const Yaml& written : is_one_cell ? std::span(&cells, 1) : cells.list()) {
    const Point cell = read_end(written, map);
    if (const std::optional<std::string> problem = map.layers.front()->why_not_a_cell(cell))
      written.fail(*problem);
    history.placements.push_back(
        {key == "open" ? core::History::one_open_cell : core::History::one_wall, cell});
  }
  return true;
}

void place_in_history(std::span<core::PlannedQuery> queries, const core::History& history,
                      const core::Space& original) {
  core::HistoryCursor cursor(original, history);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    cursor.advance_to(i);
    core::PlannedQuery& query = queries[i];
    const bool is_open = cursor.is_open(query.ends.start) && cursor.is_open(query.ends.goal);
    query.kind = is_open ? core::PlannedQuery::Kind::searchable : core::PlannedQuery::Kind::blocked_end;
    query.layer = 0;
    query.continues_episode = i > 0;
  }
}

DynamicScenario read_dynamic_scenario(std::string_view text, const fs::path& file, InputFiles& files) {
  return parse_dynamic_scenario(text, file.string(), [&](std::string_view named, const Location& where) {
    const std::optional<fs::path> found = find_map(file, named);
    if (!found) {
      throw InputError(where,
                       fmt::format("cannot find the patch file {}; put it beside this one", excerpt(named)));
    }
    return std::pair(files.read(*found), found->string());
  });
}

MapSource take_first_map(DynamicScenario& scenario, const fs::path& file, const GridOptions& options) {
  core::History& history = scenario.history;
  const auto open_map = options.space_on(
      scenario.size, std::vector<std::uint8_t>(std::int64_t{scenario.size.width} * scenario.size.height, 1));
  core::HistoryCursor cursor(*open_map, history);
  SourcedMap first;
  first.layers = {open_map->changed(cursor.advance_to(0))};
  const std::uint32_t taken = history.laid.front().last;
  for (core::History::Range& range : history.laid) range.first = taken;
  return {.group = folder_name(file), .name = bare_name(file), .where = {file.string()}, .read = [first] {
            return first;
          }};
}

QueryList read_walk(const Yaml& walk, const SourcedMap& map) {
  const Fields fields(walk, {"count", "sensor", "seed", "start", "goal"});
  require_cells(walk, "walk", map);
  const Yaml* given = fields.find("sensor");
  const auto sensor =
      static_cast<std::int32_t>(given != nullptr ? given->whole_number(1, Grid::max_side) : 10);
  const core::Space& truth = *map.layers.front();
  const std::shared_ptr<const core::Space> belief = spaces::without_walls(truth);

  QueryList list{.file = walk.where().file};
  core::History& history = list.history.emplace();
  for (const Query ends : ends_of_walks(fields, map)) {
    const auto first_wall = static_cast<std::uint32_t>(history.placements.size());
    const std::size_t first_query = list.queries.size();
    spaces::walk(truth, *belief, ends, sensor, [&](Point at, std::span<const CellChange> walls) {
      for (const CellChange& wall : walls) history.placements.push_back({core::History::one_wall, wall.cell});
      history.laid.push_back({first_wall, static_cast<std::uint32_t>(history.placements.size())});
      list.queries.push_back({.ends = {at, ends.goal},
                              .index = static_cast<std::uint32_t>(list.queries.size()),
                              .line = static_cast<std::uint32_t>(walk.where().line),
                              .continues_episode = list.queries.size() > first_query});
      if (std::ssize(list.queries) > max_queries || std::ssize(history.placements) > max_walls_seen) {
        walk.fail(fmt::format("the limit is {} queries and {} walls seen; use fewer robots",
                              with_commas(max_queries), with_commas(max_walls_seen)));
      }
    });
  }
  return list;
}

MapCache::CachedMap changing_map(const MapCache::CachedMap& map, const core::History& history,
                                 bool is_walked) {
  const auto original = [is_walked](const core::LoadedMap& loaded) {
    const std::shared_ptr<const core::Space>& ground = loaded.layers.front();
    auto first = std::make_shared<SourcedMap>();
    first->layers = {is_walked ? spaces::without_walls(*ground) : ground};
    return first;
  };
  const std::shared_ptr<SourcedMap> first = original(*map.map);
  first->notes = map.map->notes;
  const std::string kind = is_walked ? "walked " : "changing ";
  return {.map = first,
          .hash = hash_of(kind + map.hash),
          .content_hash = hash_of(kind + map.content_hash + history.hash()),
          .load = [original, load = map.load] { return original(*load()); }};
}

}  // namespace starbench::input
