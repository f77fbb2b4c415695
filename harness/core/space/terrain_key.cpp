#include "harness/core/space/terrain_key.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace starbench::core {

std::string TerrainKey::Band::label() const {
  return least == most ? fmt::format("×{:.6g}", least) : fmt::format("×{:.3g} to ×{:.3g}", least, most);
}

std::string TerrainKey::Band::colour() const {
  const auto channel = [this](int darkest) { return std::lround(std::lerp(255, darkest, shade)); };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0xd0), channel(0xb6), channel(0x8c));
}

TerrainKey::TerrainKey(const Tiling& tiling) {
  std::array<bool, 256> present{};
  for (const std::uint8_t cell : tiling.cells) present[cell] = true;
  std::map<double, std::vector<std::size_t>> cells_by_multiplier;
  for (std::size_t cell = 1; cell < present.size(); ++cell) {
    if (present[cell]) cells_by_multiplier[tiling.multipliers[cell - 1]].push_back(cell);
  }

  // With too many, the cheapest keeps its own band, and the others share theirs evenly.
  constexpr std::size_t most_bands = 9;
  const std::size_t count = cells_by_multiplier.size();
  std::size_t rank = 0;
  for (const auto& [multiplier, cells] : cells_by_multiplier) {
    const std::size_t band =
        count <= most_bands || rank == 0 ? rank : 1 + (rank - 1) * (most_bands - 1) / (count - 1);
    if (band == bands_.size()) bands_.push_back({.least = multiplier});
    bands_.back().most = multiplier;
    for (const std::size_t cell : cells) band_of_[cell] = static_cast<std::uint8_t>(band);
    ++rank;
  }
  for (std::size_t index = 0; tiling.exact_multiplier && index < tiling.cells.size(); ++index) {
    if (tiling.cells[index] == 0) continue;
    double& most = bands_[band_of(tiling.cells[index])].most;
    most = std::max(most, tiling.multiplier(index));
  }
  for (std::size_t band = 1; band < bands_.size(); ++band) {
    bands_[band].shade = static_cast<double>(band) / static_cast<double>(bands_.size() - 1);
  }
}

}  // namespace starbench::core
