#include "harness/input/maps/number_terrain.hpp"

#include <fmt/format.h>

#include <cmath>

namespace starbench::input {

NumberTerrain::NumberTerrain(NumberMeanings meanings) : meanings_(std::move(meanings)) {
  // A file of 32-bit floats holds no 0.1, only the float nearest to it.
  for (const auto& [number, multiplier] : std::map(meanings_.listed)) {
    if (std::abs(number) < 1e7) meanings_.listed.emplace(static_cast<float>(number), multiplier);
  }
}

NumberTerrain::NumberTerrain(const MapFile& file, const std::string& other_choice)
    : NumberTerrain(file.options.numbers) {
  if (const Yaml* terrain = file.find("terrain")) require_number_keys(*terrain);
  if (has_meanings(file)) return;
  throw InputError(
      {file.name()},
      "what do this grid's numbers mean? Libraries disagree, so add one of 'cells: walls' (a number above 0 "
      "is a wall), 'cells: weights' (cost multipliers, with 0 for a wall) or 'terrain: {0: 1, 1: blocked}' "
      "(a meaning for each). As flags they are --cells walls, --cells weights and --terrain 0=1,1=blocked" +
          other_choice);
}

bool NumberTerrain::has_meanings(const MapFile& file) {
  const NumberMeanings& meanings = file.options.numbers;
  return meanings.cells || meanings.other || !meanings.listed.empty();
}

double NumberTerrain::multiplier_of(double number) const {
  if (const auto listed = meanings_.listed.find(number);
      listed != meanings_.listed.end() && !std::isnan(number))
    return listed->second;
  if (meanings_.other) return *meanings_.other;
  if (meanings_.cells == NumberMeanings::Cells::weights) {
    if (!(number > 0) || std::isinf(number)) return 0;
    if (number < Grid::min_multiplier || number > Grid::max_multiplier) {
      throw Refusal(fmt::format("the multiplier {} is not from {} to {}; write a wall as 0 or inf", number,
                                Grid::min_multiplier, Grid::max_multiplier));
    }
    return number;
  }
  if (std::isnan(number)) throw Refusal("NaN is neither a wall nor open ground; replace it with a number");
  if (!meanings_.cells) {
    throw Refusal(fmt::format(
        "the number {0} has no meaning; add it to 'terrain:', as in {0}: blocked or {0}: 1, or add "
        "other: blocked for all that are not listed",
        number));
  }
  if (number < 0) {
    throw Refusal(fmt::format(
        "is {} a wall? 'cells: walls' does not say, and in Tiled's CSV export -1 is no tile while 0 is one. "
        "Use 'terrain:' instead, as in terrain: {{-1: 1, other: blocked}}",
        number));
  }
  return number == 0 ? 1 : 0;
}

std::optional<double> NumberTerrain::multiplier_of_empty() const {
  if (meanings_.other) return *meanings_.other;
  if (!meanings_.cells) return std::nullopt;
  return meanings_.cells == NumberMeanings::Cells::weights ? 0 : 1;
}

SourcedMap NumberTerrain::into_map(GridSize size, const GridOptions& options) && {
  SourcedMap map;
  cells_.sort_kinds();
  map.layers = {options.space_on(std::move(cells_).grid(size, options.rules, map.notes))};
  return map;
}

}  // namespace starbench::input
