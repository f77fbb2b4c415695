#include "harness/views/replay/posthoc.hpp"

#include <fmt/format.h>

#include "harness/support/embedded.hpp"
#include "harness/views/pages/scene_json.hpp"
#include "harness/views/solve/events.hpp"

namespace starbench::views {
namespace {

/// Posthoc has an event at the upper left of a unit square.
Json corner_of(Position centre) { return {{"x", centre.x - 0.5}, {"y", centre.y - 0.5}}; }

/// Adds the `walls`, and any `terrain` with its colour, as the x, y and width of runs along a row. Only
/// squares can be joined into runs.
void add_tiles(const core::Tiling& tiling, Json& source) {
  const core::TerrainKey key(tiling);
  source["walls"] = Json::array();
  if (key.is_needed()) source["key"] = terrain_json(key);
  for (std::int32_t y = 0; y < tiling.rows; ++y) {
    for (std::int32_t x = 0, end = 1; x < tiling.columns; x = end++) {
      const std::uint8_t cell = tiling.cells[tiling.index({x, y})];
      while (!tiling.is_staggered() && end < tiling.columns && tiling.cells[tiling.index({end, y})] == cell)
        ++end;
      const Position centre = tiling.centre({x, y});
      const auto run = [&] { return Json{centre.x - 0.5, centre.y - 0.5, end - x}; };
      if (cell == 0) {
        source["walls"].push_back(run());
      } else if (key.band_of(cell) > 0) {
        source["terrain"].emplace_back(run()).push_back(key.bands()[key.band_of(cell)].colour());
      }
    }
  }
}

void add_links(const core::Network& network, Json& source) {
  for (const core::Network::Link& link : network.links) {
    const auto [a, b] = std::pair(network.positions[link.from], network.positions[link.to]);
    source["edges"].push_back({a.x, a.y, b.x, b.y});
  }
}

/// The trace's views, with those of a tile and a node made to fit the scene.
Json head_for(const core::Scene& scene) {
  Json head = Json::parse(embedded_files().at("harness/views/assets/replay/posthoc.json"));
  Json& views = head["views"];
  views["node"] = views[scene.tiling && scene.tiling->anchor == Position() ? "cell" : "vertex"];
  if (!scene.tiling) return head;
  if (core::TerrainKey(*scene.tiling).is_needed()) views["node"][0]["alpha"] = 0.6;
  if (!scene.tiling->is_staggered()) return head;
  Json points = Json::array();
  for (const Position corner : scene.tiling->outline) {
    points.push_back({{"x", fmt::format("${{{{ $.x + {:.4f} }}}}", 0.5 + corner.x)},
                      {"y", fmt::format("${{{{ $.y + {:.4f} }}}}", 0.5 + corner.y)}});
  }
  Json& tile = views["tile"][0];
  tile = {{"$", "polygon"}, {"points", std::move(points)}, {"fill", tile["fill"]}, {"alpha", tile["alpha"]}};
  return head;
}

class TraceWriter {
 public:
  explicit TraceWriter(const SolvedQuery& solved)
      : solved_(solved), scene_(solved.space().drawing()->scene(solved.query.ends.start)) {}

  std::string trace_of(const SolvedVariant& variant) {
    Json source = event_at("source", solved_.query.ends.start);
    source["variant"] = variant.name;
    if (scene_.tiling) add_tiles(*scene_.tiling, source);
    add_links(scene_.network, source);
    write(source);
    write(event_at("destination", solved_.query.ends.goal));
    write_search(events_of(variant.trace, solved_.domain()));
    write_answer(variant.row);

    std::string text = text_of(head_for(scene_), 1);
    // The events are too many to hold as one JSON value.
    text.erase(text.rfind('\n'));
    return fmt::format("{},\n \"events\": [\n{}\n ]\n}}\n", text, events_);
  }

 private:
  /// A string, because Posthoc takes the number 0 for no parent. The halves of a two-sided search each have
  /// a tree of their own.
  std::string id_of(Point point, bool backward) const {
    return solved_.instance->geometry->place_text(point) + (backward ? " (backward)" : "");
  }

  Json event_at(std::string_view type, Point point, bool backward = false) const {
    Json event{{"type", type}, {"id", id_of(point, backward)}};
    event.update(corner_of(scene_.locate(position_of(point)).value_or(Position())));
    return event;
  }

  void write(const Json& event) {
    events_.append(events_.empty() ? "  " : ",\n  ").append(text_of(event, -1));
  }

  void write(std::string_view type, const std::vector<Event>& events, const Event& event) {
    Json json = event_at(type, point_of(solved_.domain(), event.node), event.backward);
    if (!event.expansion || event.origin >= 0) {
      const Event& queued = event.expansion ? events[event.origin] : event;
      if (queued.origin >= 0)
        json["pId"] = id_of(point_of(solved_.domain(), events[queued.origin].node), event.backward);
      json["g"] = queued.g;
      json["h"] = queued.h;
      json["f"] = queued.f;
    }
    write(json);
  }

  /// Posthoc wants an expansion announced before the nodes that it queues, and closed after them.
  void write_search(const std::vector<Event>& events) {
    std::size_t next = 0;
    const auto write_queued = [&] {
      write(events[next].again ? "updating" : "generating", events, events[next]);
      ++next;
    };
    for (std::size_t end = 0; end < events.size(); ++end) {
      if (!events[end].expansion) continue;
      while (next < end && events[next].origin != events[end].origin) write_queued();
      write("expanding", events, events[end]);
      while (next < end) write_queued();
      write("closing", events, events[next++]);
    }
    while (next < events.size()) write_queued();
  }

  void write_answer(const core::Row& row) {
    Json end = event_at("end", row.ends.goal);
    end["status"] = name_of(row.status);
    if (!row.ok) end["reason"] = row.reason;
    if (row.cost) end["g"] = *row.cost;
    const Route route = route_of(solved_.space(), scene_, row.ends, row.path.value_or(core::Path()));
    for (const Position point : route.points) end["path"].push_back(corner_of(point));
    if (route.fault) {
      for (const std::size_t index : route.fault->step)
        end["fault"].push_back(corner_of(route.points[index]));
    }
    write(end);
  }

  const SolvedQuery& solved_;
  core::Scene scene_;
  std::string events_;
};

}  // namespace

std::string posthoc_trace(const SolvedQuery& solved) {
  return TraceWriter(solved).trace_of(solved.variants.front());
}

}  // namespace starbench::views
