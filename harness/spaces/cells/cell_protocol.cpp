// How a map of cells is written for an outside planner. docs/planners.md has the protocol.
#include <fmt/format.h>

#include "harness/spaces/cells/cell_space.hpp"
#include "harness/spaces/cells/wide_grids.hpp"

namespace starbench::spaces {
namespace {

/// A JSON list of the rows of the cells from `first` to `last`. `append` writes one cell.
template <class Append>
std::string row_list(Point first, Point last, std::string_view opening, std::string_view between,
                     std::string_view closing, Append append) {
  std::string list = "[";
  for (Point cell = first; cell.y <= last.y; ++cell.y) {
    list.append(cell.y == first.y ? "" : ",").append(opening);
    for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
      if (cell.x > first.x) list += between;
      append(cell, list);
    }
    list += closing;
  }
  return list + "]";
}

std::string rows_field(const Grid& grid, Point first, Point last) {
  return "\"rows\":" + row_list(first, last, "\"", "", "\"", [&grid](Point cell, std::string& list) {
           list += grid.open(cell) ? '.' : '@';
         });
}

/// With a comma before it. Where all cells weigh the same, the weight changes no path's rank, so a planner
/// need not know it.
std::string weights_field(const Grid& grid, Point first, Point last) {
  if (grid.uniform()) return "";
  // Neighbours are mostly alike, and formatting a number is slow.
  double multiplier = 0;
  std::string text = "0";
  return ",\"weights\":" + row_list(first, last, "[", ",", "]", [&](Point cell, std::string& list) {
           if (const double next = held_multiplier(grid, grid.node(cell)); next != multiplier)
             text = fmt::to_string(multiplier = next);
           list += text;
         });
}

}  // namespace

std::string CellSpace::protocol_map() const {
  const Grid& map = grid();
  const Rules& rules = map.rules();
  const Point last{map.width() - 1, map.height() - 1};
  return fmt::format(
      R"("type":"map","width":{},"height":{},{},"moves":"{}","straight":{},"diagonal":{},"step_cost":"{}"{})",
      map.width(), map.height(), rows_field(map, {}, last), name_of(rules.moves), rules.straight,
      rules.diagonal, name_of(rules.step_cost), weights_field(map, {}, last));
}

std::string CellSpace::protocol_change(Point first, Point last) const {
  return fmt::format(R"("type":"change","x":{},"y":{},{}{})", first.x, first.y,
                     rows_field(grid(), first, last), weights_field(grid(), first, last));
}

std::string CellSpace::protocol_place(Point place) const { return fmt::format("[{},{}]", place.x, place.y); }

std::optional<Position> CellSpace::read_protocol_place(const simdjson::dom::element& json) const {
  return geometry()->read_place(json);
}

}  // namespace starbench::spaces
