#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace starbench::core {

/// What `measure` may name: the declared metrics that are measured on a path.
std::vector<std::string_view> path_metrics();

/// What to measure on the paths of one map, and in what unit.
struct MeasureOptions {
  /// Of `path_metrics`, in any order.
  std::vector<std::string> asked;
  /// Metres a cell, on a robot's map. There `length` is always measured.
  std::optional<double> resolution;

  /// Each once, in the order of `path_metrics`.
  std::vector<std::string_view> measures() const;
  std::string_view distance_unit() const { return resolution ? "m" : "cells"; }

  /// Adds its keys to an instance's entry in run.json.
  void write(nlohmann::ordered_json& instance) const;
  static MeasureOptions read(const nlohmann::ordered_json& instance);
};

/// By node, the cells from which clearance is measured. If absent, those are the blocked cells.
using OccupiedCells = std::optional<std::vector<bool>>;

}  // namespace starbench::core
