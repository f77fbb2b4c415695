#pragma once

#include <vector>

#include "algorithms/domain/grid.hpp"
#include "harness/core/space/geometry.hpp"
#include "harness/core/space/measure_options.hpp"

namespace starbench::spaces {

/// Any space whose map is a grid of cells, and whose places are [x, y].
class CellGeometry : public core::Geometry {
 public:
  /// `multipliers` are those of its terrain, where that is known and its cells differ.
  CellGeometry(const Rules& rules, std::vector<double> multipliers, core::MeasureOptions measure_options = {})
      : rules_(rules), multipliers_(std::move(multipliers)), measure_options_(std::move(measure_options)) {}

  const Rules& rules() const { return rules_; }
  const std::vector<double>& multipliers() const { return multipliers_; }
  const core::MeasureOptions& measure_options() const { return measure_options_; }
  /// `grid` must have these rules.
  std::shared_ptr<const core::Space> space_on(Grid grid) const { return space_on(std::move(grid), {}); }
  virtual std::shared_ptr<const core::Space> space_on(Grid grid, core::OccupiedCells occupied) const = 0;

  std::string name() const override { return std::string(name_of(rules_.moves)); }
  std::string description() const override;
  std::vector<core::SuiteKey> suite_keys() const override;

  std::vector<std::string_view> measures() const override { return measure_options_.measures(); }
  std::string_view distance_unit() const override { return measure_options_.distance_unit(); }

  using Geometry::place_text;
  std::string place_text(Position place) const override;
  std::array<std::string, 2> place_fields(Point place) const override;
  void write_place(Position place, std::string& json) const override;
  std::optional<Position> read_place(const simdjson::dom::element& json) const override;

  void write(nlohmann::ordered_json& instance) const override;
  std::shared_ptr<const core::Space> restore(const nlohmann::ordered_json& map) const override;

  double estimated_work(Query query, std::optional<double> optimum, NodeId nodes) const override;

  std::unique_ptr<core::TrialGenerator> generator(const LoadSpace& load) const override;
  std::vector<core::Suspect> suspects() const override;
  core::ProbeKit probe_kit(const core::Space& sample) const override;

 private:
  Rules rules_;
  std::vector<double> multipliers_;
  core::MeasureOptions measure_options_;
};

/// The geometry whose spaces are of the class `Kind`.
template <class Kind>
class GeometryOf final : public CellGeometry {
 public:
  using CellGeometry::CellGeometry;

  std::shared_ptr<const core::Space> space_on(Grid grid, core::OccupiedCells occupied) const override {
    return std::make_shared<const Kind>(std::move(grid), shared_from_this(), std::move(occupied));
  }
};

}  // namespace starbench::spaces
