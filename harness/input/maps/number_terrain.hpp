#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "harness/input/maps/cell_costs.hpp"
#include "harness/input/maps/map_format.hpp"

namespace starbench::input {

/// Turns the numbers of a grid into its cells' costs, as `cells` and `terrain` say.
class NumberTerrain {
 public:
  explicit NumberTerrain(NumberMeanings meanings);
  /// Throws InputError, with the choices, if the instance does not say what the file's numbers mean.
  /// `other_choice` ends that message.
  explicit NumberTerrain(const MapFile& file, const std::string& other_choice = "");

  static bool has_meanings(const MapFile& file);

  CellCosts& cells() { return cells_; }
  /// Throws Refusal for a number with no meaning.
  void set(std::size_t cell, double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    // Fibonacci hashing.
    Remembered& slot = remembered_[bits * 0x9e37'79b9'7f4a'7c15 >> (64 - slot_bits)];
    if (slot.bits == bits && slot.is_set) {
      cells_.set_kind(cell, slot.kind);
    } else if (const std::optional<std::uint8_t> kind = cells_.set(cell, multiplier_of(number))) {
      slot = {.bits = bits, .kind = *kind, .is_set = true};
    }
  }
  /// What a table's empty field stands for, if anything.
  std::optional<double> multiplier_of_empty() const;

  /// The cells must go row by row.
  SourcedMap into_map(GridSize size, const GridOptions& options) &&;

 private:
  /// Most grids have few different numbers, so nearly all are found in a small cache.
  struct Remembered {
    std::uint64_t bits = 0;
    std::uint8_t kind = 0;
    bool is_set = false;
  };
  static constexpr int slot_bits = 12;

  double multiplier_of(double number) const;

  NumberMeanings meanings_;
  CellCosts cells_;
  std::vector<Remembered> remembered_ = std::vector<Remembered>(1 << slot_bits);
};

}  // namespace starbench::input
