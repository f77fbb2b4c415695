#pragma once

#include <memory>

#include "harness/core/space/space.hpp"
#include "harness/spaces/graph/graph_geometry.hpp"

namespace starbench::spaces {

class ArcView;

/// A path is a list of nodes, and takes the cheapest arc between each and the next.
class GraphSpace final : public core::Space {
 public:
  GraphSpace(Graph graph, const std::shared_ptr<const GraphGeometry>& geometry);
  ~GraphSpace() override;

  const Graph& graph() const { return *std::get_if<Graph>(&domain()); }
  const std::vector<std::string>& names() const { return geometry_.names(); }

  Traits traits() const override { return {.symmetric = !graph().directed()}; }
  std::string hash() const override;
  std::string content_hash(const std::string& its_hash) const override;

  Point read_end(const Yaml& end) const override;
  bool is_open(Point place) const override { return graph().contains(place); }
  std::vector<Query> random_queries(std::size_t count, std::uint64_t seed) const override;
  Query query_near(Query query, Random& random) const override;

  std::unique_ptr<core::PlainOracle> plain_oracle() const override;
  std::unique_ptr<core::FastOracle> fast_oracle(std::span<const Query> queries) const override;
  std::string oracle_version() const override;
  std::unique_ptr<core::StepGraph> step_graph() const override;

  std::unique_ptr<core::Drawing> drawing() const override;

  nlohmann::ordered_json stored() const override;
  std::string protocol_map() const override;
  std::string protocol_place(Point place) const override { return std::to_string(place.x); }
  std::optional<Position> read_protocol_place(const simdjson::dom::element& json) const override;
  std::string_view protocol_place_form() const override { return "node numbers"; }

 protected:
  core::PathCheck walk(std::span<const Position> path) const override;

 private:
  const GraphGeometry& geometry_;
  std::unique_ptr<const ArcView> view_;
};

}  // namespace starbench::spaces
