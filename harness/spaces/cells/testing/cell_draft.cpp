#include <algorithm>

#include "harness/spaces/cells/testing/cell_test_map.hpp"

namespace starbench::spaces {
namespace {

template <class Move>
void move_places(CellDraft& draft, Move move) {
  for (Query& query : draft.queries) query = {move(query.start), move(query.goal)};
  for (core::TrialChange& change : draft.changes) change.cell = move(change.cell);
}

/// Gives the map a new size, and each cell the value that it had at `source(cell)`.
template <class Source>
void redraw(CellTestMap& map, Point size, Source source) {
  std::vector<std::uint8_t> cells;
  cells.reserve(static_cast<std::size_t>(size.x) * size.y);
  for (Point p; p.y < size.y; ++p.y) {
    for (p.x = 0; p.x < size.x; ++p.x) cells.push_back(map.at(source(p)));
  }
  map.cells = std::move(cells);
  map.width = size.x;
  map.height = size.y;
}

/// Redraws the draft with `lines` lines along an axis. Both functions take a line's number, one from the new
/// map to the old, and the other back.
template <class Source, class Destination>
void rearrange_lines(CellDraft& draft, CellDraft::Axis axis, int lines, Source source,
                     Destination destination) {
  const auto along_axis = [axis](auto renumbered) {
    return [axis, renumbered](Point p) {
      p.*axis = renumbered(p.*axis);
      return p;
    };
  };
  Point size{draft.map.width, draft.map.height};
  size.*axis = lines;
  redraw(draft.map, size, along_axis(source));
  move_places(draft, along_axis(destination));
}

}  // namespace

CellDraft CellDraft::filled(std::shared_ptr<const CellGeometry> geometry, Point size, std::uint8_t cell) {
  CellDraft draft;
  draft.map.geometry = std::move(geometry);
  draft.map.width = size.x;
  draft.map.height = size.y;
  draft.map.cells.assign(static_cast<std::size_t>(size.x) * size.y, cell);
  return draft;
}

bool CellDraft::remove_lines(Axis axis, int first, int count) {
  const int left = count_lines(axis) - count;
  if (first > left || left == 0) return false;
  rearrange_lines(
      *this, axis, left, [=](int line) { return line < first ? line : line + count; },
      [=](int line) { return line < first ? line : std::min(std::max(line - count, first), left - 1); });
  return true;
}

void CellDraft::double_line(Axis axis, int doubled) {
  rearrange_lines(
      *this, axis, count_lines(axis) + 1, [=](int line) { return line > doubled ? line - 1 : line; },
      [=](int line) { return line > doubled ? line + 1 : line; });
}

void CellDraft::mirror(Axis axis) {
  const auto opposite = [last = count_lines(axis) - 1](int line) { return last - line; };
  rearrange_lines(*this, axis, count_lines(axis), opposite, opposite);
}

void CellDraft::orient(Random& random) {
  for (const Axis axis : {&Point::x, &Point::y}) {
    if (random.chance(0.5)) mirror(axis);
  }
  if (random.chance(0.5)) return;
  const auto transposed = [](Point p) { return Point{p.y, p.x}; };
  redraw(map, {map.height, map.width}, transposed);
  move_places(*this, transposed);
}

core::Trial CellDraft::finish() && {
  for (const Query query : queries) {
    for (const Point end : {query.start, query.goal}) {
      if (std::ranges::count(changes, end, &core::TrialChange::cell) == 0) map.opened(end);
    }
  }
  return {std::make_shared<CellTestMap>(std::move(map)), std::move(queries), std::move(changes)};
}

}  // namespace starbench::spaces
