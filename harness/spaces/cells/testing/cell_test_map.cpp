#include "harness/spaces/cells/testing/cell_test_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace starbench::spaces {
namespace {

using Axis = CellDraft::Axis;

template <Axis axis>
int count_lines(const CellTestMap& map) {
  return Point{map.width, map.height}.*axis;
}

template <Axis axis>
bool remove_lines(CellDraft& draft, int first, int count) {
  return draft.remove_lines(axis, first, count);
}

// On hexes every other line is shifted, so removing one changes the neighbours of all the cells after it.
// Two ways keep them: removing a pair, and removing the first line and then mirroring the map along the
// lines, which shifts the other half of them instead.

template <Axis axis>
bool remove_pair_of_lines(CellDraft& draft, int first, int count) {
  return count == 1 && draft.remove_lines(axis, first, 2);
}

template <Axis axis, Axis along>
bool remove_first_line_and_mirror(CellDraft& draft, int /*first*/, int /*count*/) {
  if (!draft.remove_lines(axis, 0, 1)) return false;
  draft.mirror(along);
  return true;
}

int count_features(const CellTestMap& map) {
  return static_cast<int>(std::ssize(map.cells) - std::ranges::count(map.cells, CellTestMap::plain));
}

/// Makes plain a run of the cells that are not.
bool clear_features(CellDraft& draft, int first, int count) {
  int seen = 0;
  for (std::uint8_t& cell : draft.map.cells) {
    if (cell != CellTestMap::plain && seen++ >= first && seen <= first + count) cell = CellTestMap::plain;
  }
  return true;
}

/// Moves either end of the last query a step toward the other.
template <Axis axis>
bool draw_ends_nearer(CellDraft& draft, int first, int count) {
  Query& query = draft.queries.back();
  Point& end = first == 0 ? query.start : query.goal;
  const std::int32_t step = std::clamp((first == 0 ? query.goal : query.start).*axis - end.*axis, -1, 1);
  end.*axis += step;
  return count == 1 && step != 0 && draft.map.at(end) != CellTestMap::wall;
}

template <int count>
int always(const CellTestMap& /*map*/) {
  return count;
}

struct CellSimplification {
  int (*count_parts)(const CellTestMap&);
  bool (*apply)(CellDraft&, int first, int count);
};

constexpr auto cell_simplifications = std::to_array<CellSimplification>({
    {count_lines<&Point::y>, remove_lines<&Point::y>},
    {count_lines<&Point::x>, remove_lines<&Point::x>},
    {count_features, clear_features},
    {always<2>, draw_ends_nearer<&Point::y>},
    {always<2>, draw_ends_nearer<&Point::x>},
    {count_lines<&Point::y>, remove_pair_of_lines<&Point::y>},
    {count_lines<&Point::x>, remove_pair_of_lines<&Point::x>},
    {always<1>, remove_first_line_and_mirror<&Point::y, &Point::x>},
    {always<1>, remove_first_line_and_mirror<&Point::x, &Point::y>},
});

void mutate(CellDraft& draft, Random& random) {
  CellTestMap& map = draft.map;
  const Point cell = map.any_cell(random);
  const Axis axis = random.chance(0.5) ? &Point::x : &Point::y;
  switch (random.below(8)) {
    case 0:
      draft.remove_lines(axis, cell.*axis, 1);
      return;
    case 1:
      return draft.double_line(axis, cell.*axis);
    case 2: {
      Query& query = draft.queries[random.below(draft.queries.size())];
      std::int32_t& line = (random.chance(0.5) ? query.start : query.goal).*axis;
      line = std::clamp(line + core::draw_one_of(random, {-1, 1}), 0, draft.count_lines(axis) - 1);
      return;
    }
    default:
      map.at(cell) = map.at(cell) != CellTestMap::wall && random.chance(0.7) ? CellTestMap::wall
                                                                             : map.any_ground(random);
  }
}

}  // namespace

std::shared_ptr<const core::Space> CellTestMap::space() const {
  return geometry->space_on(Grid(width, height, cells, geometry->rules(), geometry->multipliers()));
}

std::string CellTestMap::description() const {
  return fmt::format("{}x{} map with {}", width, height, geometry->description());
}

std::vector<std::string> CellTestMap::suite_lines() const {
  std::vector<std::string> lines;
  for (const auto& [key, value] : geometry->suite_keys()) lines.push_back(fmt::format("{}: {}", key, value));
  std::vector<std::string> terrain;
  for (std::size_t kind = plain + 1; kind <= geometry->multipliers().size(); ++kind) {
    if (std::ranges::find(cells, kind) == cells.end()) continue;
    terrain.push_back(fmt::format("{}: {}", letters.at(kind), geometry->multipliers()[kind - 1]));
  }
  if (!terrain.empty()) lines.push_back(fmt::format("terrain: {{{}}}", fmt::join(terrain, ", ")));
  lines.emplace_back("grid: |");
  for (std::int32_t y = 0; y < height; ++y) {
    std::string& row = lines.emplace_back("  ");
    for (std::int32_t x = 0; x < width; ++x) row += letters.at(at({x, y}));
  }
  return lines;
}

std::vector<int> CellTestMap::part_counts() const {
  std::vector<int> counts;
  counts.reserve(cell_simplifications.size());
  for (const CellSimplification& way : cell_simplifications) counts.push_back(way.count_parts(*this));
  return counts;
}

std::optional<core::Trial> CellTestMap::simplified(std::size_t way, int first, int count,
                                                   const core::Trial& trial) const {
  CellDraft draft{*this, trial.queries, trial.changes};
  if (!cell_simplifications.at(way).apply(draft, first, count)) return std::nullopt;
  return std::move(draft).finish();
}

core::Trial CellTestMap::mutated(Random& random, std::vector<Query> queries) const {
  CellDraft draft{*this, std::move(queries)};
  for (int edits = core::draw_between(random, 1, 3); edits > 0; --edits) mutate(draft, random);
  return std::move(draft).finish();
}

std::shared_ptr<const core::TestMap> CellTestMap::changed(std::span<const core::TrialChange> changes) const {
  auto result = std::make_shared<CellTestMap>(*this);
  // As in a suite, a wall opens as plain ground, unless all the open cells are of one other kind.
  std::set<std::uint8_t> kinds(cells.begin(), cells.end());
  kinds.erase(wall);
  const std::uint8_t ground = kinds.size() == 1 ? *kinds.begin() : plain;
  for (const core::TrialChange& change : changes) {
    const std::uint8_t at_first = at(change.cell);
    result->at(change.cell) = !change.opens ? wall : at_first == wall ? ground : at_first;
  }
  return result;
}

}  // namespace starbench::spaces
