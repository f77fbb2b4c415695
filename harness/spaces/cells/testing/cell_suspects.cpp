#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "harness/core/space/testing/suspect.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/spaces/cells/cell_space.hpp"
#include "harness/spaces/cells/testing/plain_cells.hpp"

namespace starbench::spaces {
namespace {

/// `change(cells)` edits a copy of any map of cells.
template <class Change>
auto rereading(Change change) {
  return [change](std::shared_ptr<const core::Space> space) {
    const auto* original = dynamic_cast<const CellSpace*>(space.get());
    if (original == nullptr) return space;
    PlainCells cells = PlainCells::of(original->grid());
    change(cells);
    return std::move(cells).space();
  };
}

/// A path that is legal under one rule is legal under many, and the strictest says most about it.
std::vector<Moves> moves_from_strictest() {
  std::vector<Moves> all = all_moves();
  std::ranges::stable_sort(all, {}, [](Moves moves) {
    return moves == Moves::four ? 0 : is_hex(moves) ? 1 : 2;
  });
  return all;
}

/// `own` first.
std::vector<Rules> with_usual_diagonals(const Rules& own) {
  std::vector<Rules> all{own};
  for (const double ratio : usual_diagonals) {
    if (std::abs(ratio - own.diagonal / own.straight) < 1e-6) continue;
    Rules& rules = all.emplace_back(own);
    if (ratio == std::numbers::sqrt2) rules.straight = 1;
    rules.diagonal = rules.straight * ratio;
  }
  return all;
}

core::Suspect follows(const Rules& other, const Rules& own) {
  const bool new_moves = other.moves != own.moves;
  const bool new_costs = other.straight != own.straight || other.diagonal != own.diagonal;
  const bool new_step_cost = other.step_cost != own.step_cost;
  core::Suspect suspect{.reread = rereading([=](PlainCells& cells) {
                          Rules& rules = cells.rules;
                          if (new_moves) rules.moves = other.moves;
                          if (new_costs) rules.straight = other.straight;
                          if (new_costs) rules.diagonal = other.diagonal;
                          if (new_step_cost) rules.step_cost = other.step_cost;
                        })};
  std::vector<std::string> settings;
  const auto add = [&](const char* key, std::string_view value) {
    suspect.keys.push_back({key, std::string(value)});
    settings.push_back(fmt::format("{}: {}", key, value));
  };
  if (new_moves) add("moves", name_of(other.moves));
  if (new_costs) {
    add("costs",
        other.octile() ? "octile" : fmt::format("[{:.12g}, {:.12g}]", other.straight, other.diagonal));
  }
  if (new_step_cost) add("step_cost", name_of(other.step_cost));
  // In other units, a heuristic that is sound here could overestimate without being named.
  suspect.combines = suspect.keys.size() == 1 && other.straight == own.straight &&
                     !is_any_angle(other.moves) && !is_any_angle(own.moves);
  suspect.cause = {
      .name = "other-rules",
      .text = fmt::format("it follows other rules, and is right with {}", fmt::join(settings, ", ")),
      .fix = "Take the rules from the map message, or put the planner's own in the suite."};
  suspect.text_in_part = fmt::format("it follows other rules, with {}", fmt::join(settings, ", "));
  if (new_costs && !new_moves && !new_step_cost) {
    suspect.cause.name = "diagonal-cost";
    for (std::string* text : {&suspect.cause.text, &suspect.text_in_part}) {
      *text += fmt::format(", where a diagonal costs {:.7g}", other.diagonal);
    }
    suspect.cause.fix =
        fmt::format("Let a diagonal step cost {} straight ones, or put the planner's own costs in the suite.",
                    own.octile() ? "sqrt(2)" : fmt::format("{:.12g}", own.diagonal / own.straight));
  }
  return suspect;
}

/// Those that differ least from `own` come first.
std::vector<core::Suspect> other_rules(const Rules& own, bool has_terrain) {
  std::vector<core::Suspect> suspects;
  for (const Moves moves : moves_from_strictest()) {
    Rules moved = own;
    moved.moves = moves;
    // Without diagonals, costs change no path's rank: a step cost adds the same to all between two cells.
    if (moves == Moves::four || is_hex(moves) || is_any_angle(moves)) {
      suspects.push_back(follows(is_any_angle(moves) ? Rules{.moves = moves} : moved, own));
      continue;
    }
    for (Rules rules : with_usual_diagonals(moved)) {
      for (const StepCost step_cost : step_costs) {
        rules.step_cost = step_cost;
        if (has_terrain || step_cost == own.step_cost) suspects.push_back(follows(rules, own));
      }
    }
  }
  std::erase_if(suspects, [](const core::Suspect& suspect) { return suspect.keys.empty(); });
  std::ranges::stable_sort(suspects, {}, [](const core::Suspect& suspect) { return suspect.keys.size(); });
  return suspects;
}

bool has_swapped_axes(const core::Space& space, Query query, const core::Path& path) {
  core::Path mirrored = path;
  for (Position& place : mirrored) std::swap(place.x, place.y);
  const auto joins_the_ends = [query](const core::Path& way) {
    return way.front() == position_of(query.start) && way.back() == position_of(query.goal);
  };
  // A planner does not ask whether the start is open.
  const auto is_walkable_once_begun = [&space](const core::Path& way) {
    return way.size() > 1 && core::is_walkable(space, {way.begin() + 1, way.end()});
  };
  // It swapped them in what it wrote or in the query, or else in the map.
  if (joins_the_ends(mirrored)) return is_walkable_once_begun(mirrored) || is_walkable_once_begun(path);
  return joins_the_ends(path) && is_walkable_once_begun(mirrored);
}

core::Cause swapped_axes() {
  return {.name = "swapped-axes",
          .text = "its x and y are swapped",
          .fix = "A place is [x, y], with the column first, and its cell is rows[y][x]."};
}

core::Cause flipped_y() {
  return {.name = "flipped-y",
          .text = "its y is flipped, so it has the map upside down",
          .fix = "Count rows from the top: the cell [x, y] is rows[y][x]."};
}

bool is_upside_down(const core::Space& space, Query query, core::Path path) {
  const double last_row = static_cast<const CellSpace&>(space).grid().height() - 1;
  for (Position& place : path) place.y = last_row - place.y;
  return core::is_legal(space, query, path);
}

/// Whether the path is legal but for steps that leave the map on one side and come in on the other.
bool wraps_round(const core::Space& space, Query query, core::Path path) {
  const Grid& grid = static_cast<const CellSpace&>(space).grid();
  const core::Path given = path;
  // In Python an index of -1 is the last one, so a path may go on through places before the first.
  for (Position& place : path) {
    if (place.x < 0) place.x += grid.width();
    if (place.y < 0) place.y += grid.height();
  }
  if (path.front() != position_of(query.start) || path.back() != position_of(query.goal)) return false;
  const auto wraps = [&grid](Position from, Position to) {
    const double across = std::abs(to.x - from.x);
    const double down = std::abs(to.y - from.y);
    // Where cells are numbered row by row, stepping off the side also changes the row.
    return (across > 1 && across == grid.width() - 1 && down <= 2) ||
           (down > 1 && down == grid.height() - 1 && across <= 2) ||
           (across == grid.width() - 1 && down == grid.height() - 1 && across > 1);
  };
  for (auto begin = path.begin(); begin != path.end();) {
    auto end = std::adjacent_find(begin, path.end(), wraps);
    if (end != path.end()) ++end;
    if (!core::is_walkable(space, {begin, end})) return false;
    begin = end;
  }
  return path != given || std::ranges::adjacent_find(path, wraps) != path.end();
}

}  // namespace

std::vector<core::Suspect> CellGeometry::suspects() const {
  const bool has_terrain = multipliers_.size() > 1;
  std::vector<core::Suspect> all = other_rules(rules_, has_terrain);
  const bool takes_steps = !is_any_angle(rules_.moves);
  if (has_terrain) {
    all.push_back({.cause = {.name = "ignored-terrain",
                             .text = "its paths are optimal if terrain is ignored",
                             .fix = "Multiply the length of each step by the weights of its cells."},
                   .reread = rereading([](PlainCells& cells) {
                     for (double& multiplier : cells.multipliers) multiplier = multiplier > 0 ? 1 : 0;
                   }),
                   .combines = takes_steps});
  }
  all.push_back(
      {.cause = flipped_y(), .reread = rereading(std::mem_fn(&PlainCells::flip)), .combines = takes_steps});
  all.push_back({.cause = swapped_axes(),
                 .reread = rereading(std::mem_fn(&PlainCells::transpose)),
                 .combines = takes_steps});
  std::ranges::move(Geometry::suspects(), std::back_inserter(all));
  // A planner that follows another move rule may have a second fault, and so be right under none.
  for (const Moves moves : moves_from_strictest()) {
    if (moves == rules_.moves) continue;
    all.push_back(
        {.cause = {.name = "other-moves",
                   .text =
                       fmt::format("its path is legal under another move rule, moves: {}", name_of(moves)),
                   .fix = "Take the move rule from the map message, or put the planner's own in the suite."},
         .reread = rereading([moves](PlainCells& cells) { cells.rules = {.moves = moves}; }),
         .symptom = core::is_legal});
  }
  all.push_back(
      {.cause = {.name = "wraps",
                 .text = "a step wraps round the map's edge",
                 .fix = "Check that 0 <= x < width and 0 <= y < height before making an index of them."},
       .symptom = wraps_round,
       // A step to the opposite edge reads as a straight run across the map.
       .can_look_legal = true});
  all.push_back({.cause = swapped_axes(), .symptom = has_swapped_axes});
  all.push_back({.cause = flipped_y(), .symptom = is_upside_down});
  return all;
}

}  // namespace starbench::spaces
