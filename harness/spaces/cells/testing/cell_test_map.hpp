#pragma once

#include "harness/core/space/testing/trial.hpp"
#include "harness/spaces/cells/cell_geometry.hpp"

namespace starbench::spaces {

/// A generated grid of any kind of cell.
struct CellTestMap final : core::TestMap {
  static constexpr std::uint8_t wall = 0;
  static constexpr std::uint8_t plain = 1;
  /// By a cell's value.
  static constexpr std::string_view letters = "@.abcdef";

  /// Its multipliers are by a cell's value less one, and the first is 1.
  std::shared_ptr<const CellGeometry> geometry;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::vector<std::uint8_t> cells;

  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < width && p.y < height; }
  std::uint8_t& at(Point p) { return cells[p.y * width + p.x]; }
  std::uint8_t at(Point p) const { return cells[p.y * width + p.x]; }

  Point any_cell(Random& random) const { return {random.below(width), random.below(height)}; }
  /// Plain ground or any terrain.
  std::uint8_t any_ground(Random& random) const {
    return static_cast<std::uint8_t>(plain + random.below(geometry->multipliers().size()));
  }
  /// Makes `p` plain if it is a wall, and returns it.
  Point opened(Point p) {
    if (at(p) == wall) at(p) = plain;
    return p;
  }

  std::shared_ptr<const core::Space> space() const override;
  NodeId node_count() const override { return static_cast<NodeId>(cells.size()); }
  std::string description() const override;
  std::vector<std::string> suite_lines() const override;

  std::vector<int> part_counts() const override;
  std::optional<core::Trial> simplified(std::size_t way, int first, int count,
                                        const core::Trial& trial) const override;
  core::Trial mutated(Random& random, std::vector<Query> queries) const override;
  std::shared_ptr<const core::TestMap> changed(std::span<const core::TrialChange> changes) const override;
};

/// A trial on cells while it is being edited.
struct CellDraft {
  /// `&Point::x` for columns, `&Point::y` for rows.
  using Axis = std::int32_t Point::*;

  CellTestMap map;
  std::vector<Query> queries;
  std::vector<core::TrialChange> changes = {};

  /// One map of one kind of cell, with no queries.
  static CellDraft filled(std::shared_ptr<const CellGeometry> geometry, Point size, std::uint8_t cell);

  int count_lines(Axis axis) const { return Point{map.width, map.height}.*axis; }
  /// What lay on one of the lines moves to the line that takes their place. False if that leaves no map.
  bool remove_lines(Axis axis, int first, int count);
  void double_line(Axis axis, int doubled);
  void mirror(Axis axis);
  /// One of the eight ways to turn and flip it.
  void orient(Random& random);

  /// Opens each end that is a wall and that no change concerns.
  core::Trial finish() &&;
};

}  // namespace starbench::spaces
