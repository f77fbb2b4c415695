#include "algorithms/domain/grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>

namespace starbench {
namespace {

// Convergents of sqrt 2 with diagonal^2 = 2 straight^2 + 1. A pair orders any two sums a + b sqrt 2 rightly
// while their b differ by less than its `straight`. The coarser ones leave room for heavy terrain.
struct Convergent {
  Cost straight;
  Cost diagonal;
};
constexpr std::array<Convergent, 4> convergents{
    {{15'994'428, 22'619'537}, {2'744'210, 3'880'899}, {470'832, 665'857}, {80'782, 114'243}}};

constexpr Cost millionths = 1'000'000;

}  // namespace

Grid::Grid(std::int32_t width, std::int32_t height, std::vector<std::uint8_t> cells, Rules rules,
           std::vector<double> multipliers)
    : width_(width),
      height_(height),
      cells_(std::move(cells)),
      rules_(rules),
      multipliers_(std::move(multipliers)) {
  const std::int64_t area = std::int64_t{width} * height;
  if (width < 1 || height < 1 || width > max_side || height > max_side || area > max_cells) {
    throw Refusal("a grid has 1 to " + std::to_string(max_side) + " cells a side and at most " +
                  std::to_string(max_cells) + " in all");
  }
  if (std::ssize(cells_) != area) throw Refusal("the number of cells is not width times height");
  weigh_cells();
  scale_steps();
}

void Grid::weigh_cells() {
  std::array<NodeId, 256> counts{};
  // Neighbours are mostly alike, and adding to one counter again and again would stall.
  std::array<std::array<NodeId, 256>, 4> lanes{};
  for (std::size_t i = 0; i < cells_.size(); ++i) ++lanes[i % lanes.size()][cells_[i]];
  for (const auto& lane : lanes) std::ranges::transform(lane, counts, counts.begin(), std::plus<>());
  open_cells_ = size() - counts[0];

  weights_.assign(counts.size(), 0);
  Cost divisor = 0;
  for (std::size_t kind = 1; kind < counts.size(); ++kind) {
    if (counts[kind] == 0) continue;
    if (kind > multipliers_.size()) throw Refusal("a cell has no multiplier");
    double& multiplier = multipliers_[kind - 1];
    if (!(multiplier >= 0.001 && multiplier <= 1e6)) {
      throw Refusal("a terrain multiplier must be from 0.001 to 1000000");
    }
    weights_[kind] = std::llround(multiplier * 1000);
    multiplier = static_cast<double>(weights_[kind]) / 1000;
    divisor = std::gcd(divisor, weights_[kind]);
  }
  if (divisor == 0) return;

  thousandths_per_weight_ = divisor;
  lightest_ = infinite_cost;
  for (std::size_t kind = 1; kind < counts.size(); ++kind) {
    if (counts[kind] == 0) continue;
    weights_[kind] /= divisor;
    lightest_ = std::min(lightest_, weights_[kind]);
    heaviest_ = std::max(heaviest_, weights_[kind]);
    total_weight_ += weights_[kind] * counts[kind];
  }
}

void Grid::scale_steps() {
  const Cost halves = uniform() ? 1 : 2;
  // A path enters each cell at most once, and an estimate spans at most the whole map.
  const Cost longest_step = max_path_cost / std::max(total_weight_, heaviest_ * (width_ + height_)) / halves;
  const auto use_if_it_fits = [&](Cost straight, Cost diagonal, Cost units) {
    if (diagonal > longest_step) return false;
    straight_ = straight * halves;
    diagonal_ = diagonal * halves;
    units_per_length_ = units * halves;
    return true;
  };

  if (rules_.octile()) {
    for (const Convergent& pair : convergents) {
      if (use_if_it_fits(pair.straight, pair.diagonal, pair.straight)) return;
    }
  } else {
    if (!(rules_.straight >= 0.001 && rules_.straight <= 1e6)) {
      throw Refusal("the straight cost must be from 0.001 to 1000000");
    }
    if (!(rules_.diagonal >= rules_.straight && rules_.diagonal <= 2 * rules_.straight)) {
      throw Refusal("the diagonal cost must be 1 to 2 times the straight cost");
    }
    const Cost straight = std::llround(rules_.straight * millionths);
    const Cost diagonal = std::min<Cost>(std::llround(rules_.diagonal * millionths), 2 * straight);
    rules_.straight = static_cast<double>(straight) / millionths;
    rules_.diagonal = static_cast<double>(diagonal) / millionths;
    // Units much finer than a step keep weighted and Euclidean estimates from being rounded into ties.
    const Cost divisor = std::gcd(std::gcd(straight, diagonal), millionths);
    for (Cost fine = millionths; fine >= 1; fine /= 10) {
      if (fine > 1 && straight / divisor > 30'000'000 / fine) continue;
      if (use_if_it_fits(straight / divisor * fine, diagonal / divisor * fine, millionths / divisor * fine)) {
        return;
      }
    }
  }
  throw Refusal("path costs on this map could overflow; use smaller or rounder costs and multipliers");
}

double Grid::length(Cost cost) const {
  const double multiplier = static_cast<double>(thousandths_per_weight_) / 1000;
  if (rules_.octile() && uniform()) {
    // diagonal^2 = 1 (mod straight), so the number of diagonal steps can be read back from the sum.
    const Cost diagonals = cost % straight_ * diagonal_ % straight_;
    const Cost straights = (cost - diagonals * diagonal_) / straight_;
    if (straights >= 0) {
      return (static_cast<double>(straights) + static_cast<double>(diagonals) * std::numbers::sqrt2) *
             multiplier;
    }
  }
  return static_cast<double>(cost) / static_cast<double>(units_per_length_) * multiplier;
}

}  // namespace starbench
