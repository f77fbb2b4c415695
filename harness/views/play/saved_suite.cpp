#include "harness/views/play/saved_suite.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "harness/input/suite/variant_text.hpp"
#include "harness/support/text.hpp"

namespace starbench::views {
namespace {

/// Those that mean nothing on a map until a suite's `terrain` gives them a cost.
constexpr std::string_view free_letters = "abcdefhijklmnpqruvxyz";

std::string weights_text(const core::Tiling& tiling) {
  std::string text = "    weights:\n";
  for (Point tile; tile.y < tiling.rows; ++tile.y) {
    std::vector<double> row;
    for (tile.x = 0; tile.x < tiling.columns; ++tile.x) row.push_back(tiling.multiplier(tiling.index(tile)));
    text += fmt::format("      - [{}]\n", fmt::join(row, ", "));
  }
  return text;
}

/// In letters, which are easier to read and edit, unless there are too few.
std::string tiles_text(const core::Tiling& tiling) {
  if (tiling.exact_multiplier) return weights_text(tiling);
  std::map<std::uint8_t, char> letters{{0, '@'}};
  std::vector<std::string> terrain;
  std::string rows;
  for (std::size_t i = 0; i < tiling.cells.size(); ++i) {
    const std::uint8_t cell = tiling.cells[i];
    const auto [letter, is_new] = letters.try_emplace(cell, '.');
    if (is_new && tiling.multipliers[cell - 1] != 1) {
      if (terrain.size() == free_letters.size()) return weights_text(tiling);
      letter->second = free_letters[terrain.size()];
      terrain.push_back(fmt::format("{}: {}", letter->second, tiling.multipliers[cell - 1]));
    }
    if (i % tiling.columns == 0) rows += "\n      ";
    rows += letter->second;
  }
  const std::string key =
      terrain.empty() ? "" : fmt::format("    terrain: {{{}}}\n", fmt::join(terrain, ", "));
  return fmt::format("{}    grid: |{}\n", key, rows);
}

}  // namespace

std::string saved_suite(const MapQuery& map_query, const core::Experiment& experiment) {
  const std::optional<core::Tiling>& tiling = map_query.scene->tiling;
  if (!tiling) throw InputError("only a map of cells can be saved as a suite");
  const auto [start, goal] = map_query.ends();
  if (!map_query.space->is_open(start) || !map_query.space->is_open(goal))
    throw InputError("an end is on a blocked cell; move it first");

  const core::Geometry& geometry = *map_query.space->geometry();
  std::string text = "# Drawn in starbench play, which opens it again.\ninstances:\n  - name: drawing\n";
  for (const auto& [key, value] : geometry.suite_keys()) text += fmt::format("    {}: {}\n", key, value);
  text += tiles_text(*tiling);
  text += fmt::format("    queries: [{{start: {}, goal: {}}}]\nvariants:\n", geometry.place_text(start),
                      geometry.place_text(goal));
  const auto& resolved =
      experiment.instances.front().variants[map_query.instance.queries[map_query.query].layer];
  if (std::ranges::all_of(resolved, &core::ResolvedVariant::is_skipped))
    throw InputError("none of the variants applies to this map");
  for (std::size_t i = 0; i < resolved.size(); ++i) {
    // A variant that applies to no instance would stop the run.
    text += resolved[i].is_skipped()
                ? fmt::format("  # {} does not apply to this map.\n", printable(experiment.variants[i].name))
                : input::variant_text(experiment.variants[i]);
  }
  return text;
}

}  // namespace starbench::views
