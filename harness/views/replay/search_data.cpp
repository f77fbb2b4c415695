#include "harness/views/replay/search_data.hpp"

#include <algorithm>
#include <cmath>

#include "harness/views/solve/events.hpp"

namespace starbench::views {
namespace {

// How a node is joined to its parent, where that is not by way of a third node.
constexpr std::int32_t straight_link = -1;
/// It stands for a way that the search does not report, as a hierarchy's shortcut does.
constexpr std::int32_t shortcut_link = -2;

bool are_adjacent(Point a, Point b) { return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1; }

/// Where a jump may turn: after its diagonal part, before it, or at either corner of its rectangle.
std::array<Point, 4> turning_points(Point from, Point to) {
  const int run = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const Point diagonal{to.x > from.x ? run : -run, to.y > from.y ? run : -run};
  return {{{from.x + diagonal.x, from.y + diagonal.y},
           {to.x - diagonal.x, to.y - diagonal.y},
           {to.x, from.y},
           {from.x, to.y}}};
}

/// A search reports only the ends of a link and their g, so the checker finds the way that has that cost.
std::int32_t way_between(Point from, Point to, double cost, const core::Space& space, bool on_tiles) {
  const auto is_the_cost = [cost](double length) { return std::abs(length - cost) <= 1e-5 * cost; };
  if (on_tiles && (are_adjacent(from, to) || is_the_cost(std::hypot(to.x - from.x, to.y - from.y))))
    return straight_link;
  const auto fits = [&](const core::PathCheck& check) {
    return check.fault.empty() && is_the_cost(space.length(check.cost));
  };
  const core::PathCheck direct = space.check({from, to}, std::array{position_of(from), position_of(to)});
  if (fits(direct)) return straight_link;
  if (!on_tiles) return shortcut_link;
  for (const Point turn : turning_points(from, to)) {
    if (fits(space.check({from, to}, std::array{position_of(from), position_of(turn), position_of(to)})))
      return static_cast<std::int32_t>(node_of(space.domain(), turn));
  }
  return direct.fault.empty() ? straight_link : shortcut_link;
}

/// By event. It is empty if the search only ever steps to a neighbour.
std::vector<std::int32_t> ways_of(const std::vector<Event>& events, const core::Space& space, bool on_tiles) {
  std::vector<std::int32_t> ways(events.size(), straight_link);
  bool leaps = false;
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Event& event = events[i];
    if (event.expansion || event.origin < 0) continue;
    const Event& parent = events[event.origin];
    Point from = point_of(space.domain(), parent.node);
    Point to = point_of(space.domain(), event.node);
    if (event.backward) std::swap(from, to);
    ways[i] = way_between(from, to, event.g - parent.g, space, on_tiles);
    leaps = leaps || (on_tiles ? !are_adjacent(from, to) : ways[i] == shortcut_link);
  }
  if (!leaps) ways.clear();
  return ways;
}

}  // namespace

Json search_json(const Trace& trace, const core::Space& space, const core::Scene& scene, const Pack& pack) {
  const std::vector<Event> events = events_of(trace, space.domain());
  const auto column = [&](auto field) {
    std::vector<std::decay_t<std::invoke_result_t<decltype(field), const Event&>>> values(events.size());
    std::ranges::transform(events, values.begin(), field);
    return pack_array(pack, values);
  };
  const auto flags = [](const Event& event) {
    return static_cast<std::uint8_t>((event.expansion ? 1 : 0) | (event.backward ? 2 : 0) |
                                     (event.again ? 4 : 0));
  };
  // The page counts the expansions itself.
  std::vector<std::uint64_t Counters::*> kept;
  Json names = Json::array();
  for (const core::Metric& metric : core::declared_metrics) {
    if (metric.counter == nullptr || metric.counter == &Counters::expanded) continue;
    kept.push_back(metric.counter);
    names.push_back(metric.name);
  }
  std::vector<std::uint32_t> counters;
  counters.reserve(kept.size() * trace.expansions.size());
  for (const Trace::Expansion& expansion : trace.expansions) {
    for (const auto counter : kept)
      counters.push_back(static_cast<std::uint32_t>(expansion.counters.*counter));
  }
  return {{"node", column(&Event::node)},
          {"flags", column(flags)},
          {"origin", column(&Event::origin)},
          {"g", column(&Event::g)},
          {"h", column(&Event::h)},
          {"f", column(&Event::f)},
          {"way", pack_array(pack, ways_of(events, space, scene.tiling.has_value()))},
          {"counters", pack_array(pack, counters)},
          {"counter_names", std::move(names)}};
}

}  // namespace starbench::views
