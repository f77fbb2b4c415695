#include <fmt/compile.h>
#include <fmt/format.h>
#include <simdjson.h>

#include "harness/spaces/graph/graph_space.hpp"
#include "harness/support/json.hpp"
#include "harness/support/json_text.hpp"

namespace starbench::spaces {

Json GraphSpace::stored() const {
  const Graph& map = graph();
  if (map.size() > 100'000 || map.arc_count() > 300'000) return nullptr;
  Json edges = Json::array();
  for (NodeId from = 0; from < map.size(); ++from) {
    for (const Graph::Arc& arc : map.arcs(from)) {
      if (map.directed() || from <= arc.to) edges.push_back({from, arc.to, map.length(arc.cost)});
    }
  }
  Json h_values = Json::array();
  for (const Cost estimate : map.table()) h_values.push_back(map.length(estimate));
  Json coordinates = Json::array();
  for (const Graph::Coordinates& at : map.coordinates()) coordinates.push_back({at.x, at.y});
  return {{"nodes", map.size()},
          {"directed", map.directed()},
          {"edges", std::move(edges)},
          {"h", std::move(h_values)},
          {"coordinates", std::move(coordinates)}};
}

// Written directly, since a JSON library would take seconds and gigabytes over a road map.
std::string GraphSpace::protocol_map() const {
  const Graph& map = graph();
  fmt::memory_buffer text;
  const fmt::appender out(text);
  const auto end_list = [&text] {
    if (text[text.size() - 1] == ',') text.resize(text.size() - 1);
    text.push_back(']');
  };
  fmt::format_to(out, R"("type":"graph","nodes":{},"arcs":[)", map.size());
  for (NodeId from = 0; from < map.size(); ++from) {
    for (const Graph::Arc& arc : map.arcs(from)) {
      fmt::format_to(out, FMT_COMPILE("[{},{},{}],"), from, arc.to, map.length(arc.cost));
    }
  }
  end_list();
  if (!names().empty()) {
    fmt::format_to(out, R"(,"names":[)");
    for (const std::string& name : names()) fmt::format_to(out, "{},", json_string(name));
    end_list();
  }
  if (!map.coordinates().empty()) {
    fmt::format_to(out, R"(,"coordinates":[)");
    for (const Graph::Coordinates& at : map.coordinates())
      fmt::format_to(out, FMT_COMPILE("[{},{}],"), at.x, at.y);
    end_list();
  }
  return fmt::to_string(text);
}

std::optional<Position> GraphSpace::read_protocol_place(const simdjson::dom::element& json) const {
  double node = 0;
  return json.get(node) == simdjson::SUCCESS ? std::optional(Position{node, 0}) : std::nullopt;
}

}  // namespace starbench::spaces
