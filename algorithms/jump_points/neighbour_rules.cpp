#include "algorithms/jump_points/neighbour_rules.hpp"

namespace starbench::jump_points {
namespace {

constexpr bool is_diagonal(Heading heading) { return heading % 2 == 1; }

/// As if the block's centre were the first cell of a tile.
CellsByHeading neighbours_in(Block block) {
  CellsByHeading open{};
  for (Heading side = 0; side < steps.size(); ++side)
    open[side] = block >> (4 + 3 * steps[side].y + steps[side].x) & 1;
  return open;
}

void add_forcings(NeighbourRules& rules, Moves moves, Heading arrival) {
  const bool cuts_corners = moves == Moves::eight_cut_one || moves == Moves::eight_cut_any;
  for (const std::int32_t side : {-1, 1}) {
    // Both count in eighths of a turn from the arrival.
    const auto add = [&](std::int32_t wall, std::int32_t step) {
      if (holds(rules.branches(arrival), turned(arrival, side * step))) return;
      rules.forcings.push_back({arrival, turned(arrival, side * wall), turned(arrival, side * step)});
    };
    if (cuts_corners) {
      const std::int32_t wall = is_diagonal(arrival) ? 3 : 2;
      add(wall, wall - 1);
    } else if (!is_diagonal(arrival)) {
      add(3, 2);
      add(3, 1);
    }
  }
}

/// Covers the followed steps with fans. A run with no followed sweep beside it joins a sweep that is blocked.
Fans fans_of(const NeighbourRules& rules, Headings followed, Headings legal) {
  Fans fans = 0;
  for (const Headings sweeps : {rules.sweeps & followed, rules.sweeps & ~legal}) {
    for (Headings rest = sweeps; rest != 0; rest &= rest - 1) {
      const Heading sweep = first_of(rest);
      const Headings covered = followed & (only(sweep) | rules.branches(sweep));
      if (covered == 0) continue;
      fans = fans << 8 | Fan::of(sweep, holds(covered, turned(sweep, -rules.branch_angle)),
                                 holds(covered, turned(sweep, rules.branch_angle)))
                             .code;
      followed &= ~covered;
    }
  }
  return fans;
}

NeighbourRules derive(Moves moves) {
  NeighbourRules rules;
  rules.sweeps = moves == Moves::four ? only(east) | only(west) : 0b1010'1010;
  rules.branch_angle = moves == Moves::four ? 2 : 1;
  rules.sides_needed = open_sides_needed(moves);
  for (Heading arrival = 0; arrival < steps.size(); ++arrival) add_forcings(rules, moves, arrival);

  for (Block block = 0; block < rules.followed[no_heading].size(); ++block) {
    const CellsByHeading open = neighbours_in(block);
    const Headings legal = headings_of(rules.legal_steps(open), 0);
    rules.followed[no_heading][block] = fans_of(rules, legal, legal);
    for (Heading arrival = 0; arrival < steps.size(); ++arrival) {
      Headings followed = only(arrival) | rules.branches(arrival);
      for (const NeighbourRules::Forcing& forcing : rules.forcings) {
        if (forcing.arrival == arrival && open[forcing.wall] == 0) followed |= only(forcing.step);
      }
      rules.followed[arrival][block] = fans_of(rules, followed & legal, legal);
    }
  }
  return rules;
}

}  // namespace

const NeighbourRules& NeighbourRules::of(Moves moves) {
  static const std::array rules{derive(square_moves[0]), derive(square_moves[1]), derive(square_moves[2]),
                                derive(square_moves[3])};
  return rules[static_cast<std::size_t>(moves)];
}

}  // namespace starbench::jump_points
