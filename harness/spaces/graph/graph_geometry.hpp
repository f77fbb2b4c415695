#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "algorithms/domain/graph.hpp"
#include "harness/core/space/geometry.hpp"

namespace starbench::spaces {

/// A weighted graph, whose places are nodes.
class GraphGeometry final : public core::Geometry {
 public:
  /// Without `names`, users know the nodes by their numbers, from 1.
  explicit GraphGeometry(std::vector<std::string> names) : names_(std::move(names)) {}

  const std::vector<std::string>& names() const { return names_; }
  std::optional<NodeId> node_named(std::string_view name) const;

  std::string name() const override { return "graph"; }
  std::string description() const override { return "graphs"; }

  using Geometry::place_text;
  std::string place_text(Position place) const override;
  std::array<std::string, 2> place_fields(Point place) const override;
  void write_place(Position place, std::string& json) const override;
  std::optional<Position> read_place(const simdjson::dom::element& json) const override;

  void write(nlohmann::ordered_json& instance) const override;
  std::shared_ptr<const core::Space> restore(const nlohmann::ordered_json& map) const override;

  double estimated_work(Query /*query*/, std::optional<double> /*optimum*/, NodeId nodes) const override {
    return nodes / 2.0;
  }

  std::unique_ptr<core::TrialGenerator> generator(const LoadSpace& load) const override;
  std::vector<core::Suspect> suspects() const override;
  core::ProbeKit probe_kit(const core::Space& sample) const override;

 private:
  /// Null for a node that has none, and for a place that is no node.
  const std::string* name_at(Position place) const;

  std::vector<std::string> names_;
  mutable std::atomic<std::uint64_t> lookups_ = 0;
  mutable std::once_flag indexed_;
  mutable std::unordered_map<std::string_view, NodeId> nodes_by_name_;
};

}  // namespace starbench::spaces
