#include "harness/spaces/graph/graph_geometry.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

#include "harness/spaces/graph/graph_space.hpp"
#include "harness/support/json.hpp"
#include "harness/support/json_text.hpp"
#include "harness/support/text.hpp"

namespace starbench::spaces {

std::optional<NodeId> GraphGeometry::node_named(std::string_view name) const {
  // An index takes as long to build as many scans, and one query needs only two.
  constexpr std::uint64_t most_scans = 16;
  if (lookups_.fetch_add(1, std::memory_order_relaxed) < most_scans) {
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? std::nullopt : std::optional<NodeId>(found - names_.begin());
  }
  std::call_once(indexed_, [this] {
    for (NodeId node = 0; node < names_.size(); ++node) nodes_by_name_.emplace(names_[node], node);
  });
  const auto found = nodes_by_name_.find(name);
  return found == nodes_by_name_.end() ? std::nullopt : std::optional(found->second);
}

const std::string* GraphGeometry::name_at(Position place) const {
  const std::optional<Point> point = core::point_at(place);
  return point && Graph::node(*point) < names_.size() ? &names_[Graph::node(*point)] : nullptr;
}

std::string GraphGeometry::place_text(Position place) const {
  const std::string* name = name_at(place);
  return name != nullptr ? printable(*name) : fmt::format("{}", place.x + 1);
}

std::array<std::string, 2> GraphGeometry::place_fields(Point place) const {
  const std::string* name = name_at(position_of(place));
  return {name != nullptr ? *name : std::to_string(place.x + 1), ""};
}

void GraphGeometry::write_place(Position place, std::string& json) const {
  const std::string* name = name_at(place);
  json += name != nullptr ? json_string(*name) : fmt::format("{}", place.x + 1);
}

std::optional<Position> GraphGeometry::read_place(const simdjson::dom::element& json) const {
  if (double number = 0; json.get(number) == simdjson::SUCCESS) return Position{number - 1, 0};
  std::string_view name;
  const std::optional<NodeId> node = json.get(name) == simdjson::SUCCESS ? node_named(name) : std::nullopt;
  return node ? std::optional(position_of(Graph::point(*node))) : std::nullopt;
}

void GraphGeometry::write(Json& instance) const {
  if (!names_.empty()) instance["nodes"] = names_;
}

std::shared_ptr<const core::Space> GraphGeometry::restore(const Json& map) const {
  std::vector<Graph::Edge> edges;
  for (const Json& edge : map.at("edges")) edges.push_back({edge.at(0), edge.at(1), edge.at(2)});
  std::vector<Graph::Coordinates> coordinates;
  for (const Json& at : map.at("coordinates")) coordinates.push_back({at.at(0), at.at(1)});
  const std::vector<double> h_values = map.at("h");
  return std::make_shared<const GraphSpace>(
      Graph(map.at("nodes"), edges, map.at("directed"), h_values, std::move(coordinates)),
      std::static_pointer_cast<const GraphGeometry>(shared_from_this()));
}

}  // namespace starbench::spaces
