#pragma once

#include <array>
#include <string>
#include <vector>

#include "harness/core/space/scene.hpp"

namespace starbench::core {

/// How every drawing tells a map's multipliers apart. Each has a band of its own, unless there are too many.
class TerrainKey {
 public:
  struct Band {
    double least = 0;
    double most = 0;
    /// From 0 for the cheapest ground to 1 for the dearest.
    double shade = 0;

    /// `×5` or `×2 to ×3.5`
    std::string label() const;
    /// From white to brown, as `#rrggbb`.
    std::string colour() const;
  };

  explicit TerrainKey(const Tiling& tiling);

  /// Cheapest first, of the multipliers that are on the map.
  const std::vector<Band>& bands() const { return bands_; }
  /// For the value of an open cell.
  std::size_t band_of(std::uint8_t cell) const { return band_of_[cell]; }
  /// False where all the ground costs 1.
  bool is_needed() const { return !bands_.empty() && (bands_.front().least != 1 || bands_.back().most != 1); }

 private:
  std::vector<Band> bands_;
  std::array<std::uint8_t, 256> band_of_{};
};

}  // namespace starbench::core
