#include "harness/spaces/cells/testing/ring_maps.hpp"

#include <algorithm>
#include <cmath>

#include "harness/core/space/testing/near_tie.hpp"

namespace starbench::spaces {
namespace {

/// Enough for 99 against 140, which tells 1.414 from the square root of 2.
constexpr int most_diagonals = 128;
/// On `moves: 4` two routes differ by 2 at least, so an estimate that is 0.1% too high needs 2,000 steps.
constexpr int longest_ring = 2304;

/// Sets the draft's queries to the narrowest ties on the way to its goal, and one of them reversed. Returns
/// by how much the narrowest is won, or 0 if there is none.
double aim_at_ties(CellDraft& draft) {
  std::vector<core::NearTie> ties;
  try {
    ties = core::near_ties(*draft.map.space(), draft.queries.front().goal, 2);
  } catch (const Refusal&) {
    return 0;
  }
  if (ties.empty()) return 0;
  const Query best = ties.front().query;
  draft.queries = {best, ties.back().query, {best.goal, best.start}};
  return ties.front().excess;
}

void add_terrain_patches(CellTestMap& map, Random& random) {
  for (int patches = core::draw_between(random, 1, 6); patches > 0; --patches) {
    const std::uint8_t ground = map.any_ground(random);
    int left = core::draw_between(random, 1, 4);
    for (std::size_t i = random.below(map.cells.size()); i < map.cells.size() && left > 0; ++i) {
      if (map.cells[i] == CellTestMap::wall) continue;
      map.cells[i] = ground;
      --left;
    }
  }
}

}  // namespace

RingMaps::RingMaps(std::shared_ptr<const CellGeometry> geometry) : geometry_(std::move(geometry)) {
  for (int length = 9; length <= longest_ring; length *= 2) designs_.push_back({.length = length});

  // The trades of diagonal steps for straight ones that come far nearer to even than any smaller one, from
  // above and from below. Two routes between the same cells differ by an even number of straight steps.
  const Rules& rules = geometry_->rules();
  const bool has_diagonals = rules.moves != Moves::four && !is_hex(rules.moves);
  std::array<double, 2> nearest{HUGE_VAL, HUGE_VAL};
  for (int diagonals = 3; has_diagonals && diagonals <= most_diagonals; ++diagonals) {
    const double cost = diagonals * rules.diagonal;
    const double rest = std::remainder(cost, 2 * rules.straight);
    const double gap = std::abs(rest) / cost;
    double& record = nearest[rest > 0 ? 1 : 0];
    if (gap < 1e-9 || gap > 0.4 * record) continue;
    record = gap;
    for (const int length : {4, 16, 64, 256}) {
      if (length == 4 || diagonals < 20) designs_.push_back({length, diagonals, std::abs(rest)});
    }
  }
  std::ranges::stable_sort(designs_, {}, [](const Design& one) { return one.length + 3 * one.diagonals; });
}

CellDraft RingMaps::ring(int length, int diagonals, Random random) const {
  const Point last{length + diagonals, std::max(diagonals, 2)};
  CellDraft draft = CellDraft::filled(geometry_, {last.x + 1, last.y + 1}, CellTestMap::wall);
  CellTestMap& map = draft.map;
  for (int x = 0; x <= last.x; ++x) {
    if (x <= length) map.opened({x, 0});
    map.opened({x, last.y});
  }
  for (int y = 0; y <= last.y; ++y) {
    map.opened({0, y});
    // A diagonal corridor is three cells wide, so that no step in it cuts a corner.
    const int middle = length + std::min(y, diagonals);
    const int reach = diagonals > 0 ? 1 : 0;
    for (int x = middle - reach; x <= std::min(middle + reach, last.x); ++x) map.opened({x, y});
  }
  draft.queries = {{{0, 0}, {last.x - core::draw_between(random, 3, 4), last.y}}};
  draft.orient(random);
  return draft;
}

/// Each move rule takes the corners in its own way, which adds or saves a few diagonal steps. So a few sizes
/// are measured, until one has the tie that was meant.
CellDraft RingMaps::fitted_ring(const Design& design, Random random) const {
  for (const int extra : {1, 0, 2, -1, 3}) {
    if (design.diagonals == 0) break;
    CellDraft draft = ring(design.length, design.diagonals + extra, random);
    if (std::abs(aim_at_ties(draft) - design.excess) < 1e-3 * design.excess) return draft;
  }
  CellDraft draft = ring(design.length, design.diagonals, random);
  aim_at_ties(draft);
  return draft;
}

core::Trial RingMaps::make(Random random, std::size_t round) const {
  CellDraft draft = fitted_ring(designs_[round % designs_.size()], Random(random.next()));
  const bool is_odd_lap = round / designs_.size() % 2 == 1;
  if (is_odd_lap && geometry_->multipliers().size() > 1) {
    add_terrain_patches(draft.map, random);
    aim_at_ties(draft);
  }
  return std::move(draft).finish();
}

}  // namespace starbench::spaces
