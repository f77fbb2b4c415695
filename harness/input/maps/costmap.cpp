#include "harness/input/maps/costmap.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "harness/input/formats/ros_map.hpp"

namespace starbench::input {
namespace {

/// Nav2's highest cost for a cell that the robot may enter. Its Smac planners divide by this.
constexpr int full_inflation = 252;

/// The exact distance from each cell to the nearest occupied one, in time linear in the cells.
/// Meijster, Roerdink and Hesselink, "A general algorithm for computing distance transforms in linear time",
/// 2000.
class WallDistances {
 public:
  /// Stands for a column with no wall. It is further than any two cells are apart.
  static constexpr std::int64_t far = 65'535;

  WallDistances(const std::vector<std::uint8_t>& occupancies, GridSize size)
      : width_(size.width), gaps_(occupancies.size()), squares_(width_) {
    for (std::size_t i = 0; i < gaps_.size(); ++i) {
      const std::int64_t above = i < width_ ? far : gaps_[i - width_];
      gaps_[i] = occupancies[i] == RosMap::occupied ? 0 : std::min(above + 1, far);
    }
    for (std::size_t i = gaps_.size() - width_; i-- > 0;)
      gaps_[i] = std::min<int>(gaps_[i], gaps_[i + width_] + 1);
  }

  /// Squared, in cells. They last until the next call.
  std::span<const std::int64_t> of_row(std::size_t y) {
    const std::uint16_t* const gaps = &gaps_[y * width_];
    const auto square = [&](std::int64_t x, std::int64_t column) {
      return (x - column) * (x - column) + std::int64_t{gaps[column]} * gaps[column];
    };
    // The lower envelope of one parabola for each column.
    const auto width = static_cast<std::int64_t>(width_);
    envelope_.clear();
    for (std::int64_t column = 0; column < width; ++column) {
      if (gaps[column] == far) continue;
      while (!envelope_.empty() &&
             square(envelope_.back().from, envelope_.back().column) > square(envelope_.back().from, column))
        envelope_.pop_back();
      const std::int64_t last = envelope_.empty() ? 0 : envelope_.back().column;
      const std::int64_t from =
          envelope_.empty() ? 0 : 1 + (square(0, column) - square(0, last)) / (2 * (column - last));
      if (from < width) envelope_.push_back({column, from});
    }
    for (std::int64_t x = width - 1; x >= 0; --x) {
      squares_[x] = envelope_.empty() ? far * far : square(x, envelope_.back().column);
      if (!envelope_.empty() && envelope_.back().from == x) envelope_.pop_back();
    }
    return squares_;
  }

 private:
  struct Parabola {
    std::int64_t column;
    /// The first x at which it is lowest.
    std::int64_t from;
  };

  std::size_t width_;
  /// The rows from each cell to the nearest wall in its column.
  std::vector<std::uint16_t> gaps_;
  std::vector<Parabola> envelope_;
  std::vector<std::int64_t> squares_;
};

/// The square of a distance in cells, kept short of the one that stands for no wall.
std::int64_t squared_reach(double cells) {
  const double reach = std::min(cells, static_cast<double>(WallDistances::far - 1));
  return static_cast<std::int64_t>(reach * reach);
}

/// Nav2's `InflationLayer::computeCost`, outside the inscribed radius.
int inflation_cost(std::int64_t squared_cells, const CostmapSettings& settings) {
  const double metres = std::sqrt(static_cast<double>(squared_cells)) * settings.resolution;
  return static_cast<int>(full_inflation *
                          std::exp(-settings.inflation->scaling * (metres - settings.robot_radius)));
}

/// Gives each cell the multiplier of its occupancy and its inflation cost.
class CostPainter {
 public:
  CostPainter(const CostmapSettings& settings, std::size_t cells)
      : settings_(settings), kinds_(std::size_t{256} * (full_inflation + 1)) {
    costs_.resize(cells);
    // Stored results rely, through the map's hash, on these two kinds coming first.
    costs_.kind_of(1);
    if (settings.unknown) costs_.kind_of(*settings.unknown);
  }

  void set(std::size_t cell, std::uint8_t occupancy, int inflation) {
    if (std::optional<std::uint8_t>& kind = kinds_[inflation * 256 + occupancy]) {
      costs_.set_kind(cell, *kind);
    } else {
      kind = costs_.set(cell, multiplier_of(occupancy, inflation));
    }
  }
  CellCosts take() { return std::move(costs_); }

 private:
  double multiplier_of(std::uint8_t occupancy, int inflation) const {
    const bool is_unknown = occupancy == RosMap::unknown;
    if (occupancy == RosMap::occupied || (is_unknown && !settings_.unknown)) return 0;
    const double own =
        is_unknown ? *settings_.unknown : 1 + settings_.cost_scale * occupancy / RosMap::occupied;
    // As in Nav2, a cell takes the higher of its costs.
    return inflation == 0 ? own : std::max(own, 1 + settings_.cost_scale * inflation / full_inflation);
  }

  const CostmapSettings& settings_;
  CellCosts costs_;
  /// By inflation cost and occupancy, for the pairs that have been met.
  std::vector<std::optional<std::uint8_t>> kinds_;
};

}  // namespace

CellCosts costs_of(const std::vector<std::uint8_t>& occupancies, GridSize size,
                   const CostmapSettings& settings) {
  CostPainter costs(settings, occupancies.size());
  const bool inflates = settings.inflation && settings.cost_scale > 0;
  if (settings.robot_radius == 0 && !inflates) {
    for (std::size_t cell = 0; cell < occupancies.size(); ++cell) costs.set(cell, occupancies[cell], 0);
    return costs.take();
  }

  const std::int64_t blocked_within =
      squared_reach(settings.robot_radius / settings.resolution + rounding_allowance);
  // Nav2 rounds its radius up to whole cells, with no allowance.
  const std::int64_t inflated_within =
      inflates ? squared_reach(std::ceil(settings.inflation->radius / settings.resolution)) : 0;
  WallDistances distances(occupancies, size);
  std::size_t cell = 0;
  for (std::int32_t y = 0; y < size.height; ++y) {
    for (const std::int64_t square : distances.of_row(y)) {
      if (square > blocked_within)
        costs.set(cell, occupancies[cell], square <= inflated_within ? inflation_cost(square, settings) : 0);
      ++cell;
    }
  }
  return costs.take();
}

}  // namespace starbench::input
