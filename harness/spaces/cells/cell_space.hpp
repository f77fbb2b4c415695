#pragma once

#include <memory>
#include <mutex>

#include "harness/core/space/scene.hpp"
#include "harness/core/space/space.hpp"
#include "harness/spaces/cells/cell_geometry.hpp"

namespace starbench::spaces {

class CellView;

/// What square grids, hex grids and any-angle maps have in common: their cells. Each says how a path may
/// cross them.
class CellSpace : public core::Space {
 public:
  /// `geometry` must be a CellGeometry.
  CellSpace(Grid grid, std::shared_ptr<const core::Geometry> geometry, core::OccupiedCells occupied = {});
  ~CellSpace() override;

  const Grid& grid() const { return *std::get_if<Grid>(&domain()); }

  Traits traits() const override;
  std::string hash() const override;
  std::string content_hash(const std::string& its_hash) const override;

  Point read_end(const Yaml& end) const override;
  std::optional<std::string> why_off_the_map(Query query) const override;
  bool is_open(Point place) const override { return grid().open(place); }
  std::vector<Query> random_queries(std::size_t count, std::uint64_t seed) const override;
  Query query_near(Query query, Random& random) const override;

  std::shared_ptr<const core::Space> changed(std::span<const CellChange> changes) const override;
  std::optional<std::string> why_not_a_cell(Point cell) const override;
  double multiplier_when_open(Point cell) const override;

  const core::PathMeasurer* measurer() const override;

  std::unique_ptr<core::PlainOracle> plain_oracle() const override;
  std::unique_ptr<core::FastOracle> fast_oracle(std::span<const Query> queries) const override;
  std::string oracle_version() const override;
  std::unique_ptr<core::StepGraph> step_graph() const override;
  std::optional<std::string> setting_for_heuristics() const override;

  std::unique_ptr<core::Drawing> drawing() const override;

  nlohmann::ordered_json stored() const override;
  std::string protocol_map() const override;
  std::string protocol_change(Point first, Point last) const override;
  std::string protocol_place(Point place) const override;
  std::optional<Position> read_protocol_place(const simdjson::dom::element& json) const override;
  std::string_view protocol_place_form() const override { return "[x, y] pairs"; }

 protected:
  /// The steps from cell to cell. It is called once, when an oracle first needs them.
  virtual CellView make_view() const = 0;
  const CellView& view() const;

  /// The shape of its cells, and where in each a path's point lies. By default, at the centre of a square.
  virtual core::Tiling tiling() const;

  /// Walks a path whose points must be cells. `cross(from, to, check)` adds the way between two different
  /// cells, the first of them open, or else sets the fault and returns false.
  template <class Cross>
  core::PathCheck walk_cells(std::span<const Position> path, Cross cross) const {
    core::PathCheck check;
    Point at = core::nearest_point(path.front());
    for (std::size_t i = 1; i < path.size(); ++i) {
      const std::optional<Point> next = core::point_at(path[i]);
      if (!next || !grid().contains(*next)) return {why_no_cell(path[i]), {i - 1, i}};
      if (*next != at && !cross(at, *next, check)) return {std::move(check.fault), {i - 1, i}};
      at = *next;
    }
    return check;
  }

 private:
  std::string why_no_cell(Position place) const;
  const core::MeasureOptions& measure_options() const {
    return static_cast<const CellGeometry&>(*geometry()).measure_options();
  }

  core::OccupiedCells occupied_;
  mutable std::once_flag measurer_made_;
  mutable std::unique_ptr<const core::PathMeasurer> measurer_;
  mutable std::once_flag ground_found_;
  mutable double ground_ = 1;
  mutable std::once_flag viewed_;
  mutable std::unique_ptr<const CellView> view_;
};

}  // namespace starbench::spaces
