#pragma once

#include <map>
#include <optional>

#include "algorithms/domain/rules.hpp"
#include "harness/core/space/measure_options.hpp"
#include "harness/core/space/space.hpp"
#include "harness/input/formats/tiles.hpp"
#include "harness/support/parsing/yaml.hpp"

namespace starbench::input {

/// What the numbers of a grid stand for. A multiplier of 0 is a wall.
struct NumberMeanings {
  enum class Cells : std::uint8_t { walls, weights };

  /// The multipliers that `terrain` gives. They come before `other`, and that before `cells`.
  std::map<double, double> listed;
  std::optional<double> other;
  std::optional<Cells> cells;
};

/// `moves`, `costs`, `step_cost`, `terrain`, `cells` and `measure`, which a suite sets and an instance may
/// set again.
struct GridOptions {
  Rules rules;
  Terrain::Meanings terrain;
  NumberMeanings numbers;
  core::MeasureOptions measure_options;

  GridOptions overridden_by(const Fields& fields) const;
  /// Equal for equal options.
  std::string key() const;

  /// Takes cells and multipliers as a Grid does.
  std::shared_ptr<const core::Space> space_on(GridSize size, std::vector<std::uint8_t> cells,
                                              std::vector<double> multipliers = {1.0}) const;
  /// The grid must have these `rules`.
  std::shared_ptr<const core::Space> space_on(Grid grid, core::OccupiedCells occupied = {}) const;
};

// A suite's `terrain` may serve maps of both kinds, but an instance's must fit its own. These throw
// InputError.
void require_letter_keys(const Yaml& terrain);
void require_number_keys(const Yaml& terrain);

}  // namespace starbench::input
