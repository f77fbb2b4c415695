#include "harness/spaces/cells/drawing/cell_drawing.hpp"

#include <fmt/format.h>

#include "harness/core/space/space.hpp"
#include "harness/spaces/cells/drawing/text_map.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"

namespace starbench::spaces {
namespace {

using Panel = std::vector<std::string>;
constexpr int panel_gap = 4;

/// Each panel has the same number of lines.
std::string side_by_side(const std::vector<Panel>& panels, std::size_t columns) {
  std::size_t width = 0;
  for (const Panel& panel : panels) {
    for (const std::string& line : panel) width = std::max(width, display_width(line));
  }
  std::string text;
  const std::size_t abreast = std::max<std::size_t>(1, (columns + panel_gap) / (width + panel_gap));
  for (std::size_t first = 0; first < panels.size(); first += abreast) {
    for (std::size_t row = 0; row < panels[first].size(); ++row) {
      std::string line;
      for (std::size_t i = first; i < std::min(first + abreast, panels.size()); ++i) {
        line += panels[i][row] + std::string(width + panel_gap - display_width(panels[i][row]), ' ');
      }
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    text += '\n';
  }
  return text;
}

bool goes_from_cell_to_cell(const core::Path& path) {
  const auto leaps = [](Position from, Position to) {
    return std::abs(to.x - from.x) > 1 || std::abs(to.y - from.y) > 1;
  };
  return std::ranges::adjacent_find(path, leaps) == path.end() &&
         std::ranges::all_of(path, [](Position place) { return core::point_at(place).has_value(); });
}

}  // namespace

std::string CellDrawing::text(Query query, std::span<const core::Picture> pictures, Canvas canvas) const {
  std::vector<MarkedPath> paths;
  core::Box subject{tiling_.clamped(query.start), tiling_.clamped(query.start)};
  subject.include(tiling_.clamped(query.goal));
  for (const core::Picture& picture : pictures) {
    paths.push_back(mark_path(tiling_, query, picture.path, space().check(query, picture.path)));
    for (const MarkedTile& marked : paths.back()) subject.include(marked.tile);
    for (std::size_t node = 0; node < picture.marks.size(); ++node) {
      if (picture.marks[node] != core::NodeMark::untouched) subject.include(tiling_.tile(node));
    }
  }

  Canvas room = canvas;
  if (pictures.size() > 1) room.columns = (canvas.columns - panel_gap) / 2;
  TextMap map(tiling_, subject, room);
  std::vector<Panel> panels;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    Panel& panel = panels.emplace_back(map.draw(pictures[i].marks, paths[i]));
    panel.insert(panel.begin(), printable(pictures[i].title));
  }
  return side_by_side(panels, canvas.columns) + map.legend(query) + waypoints_text(pictures);
}

std::string CellDrawing::waypoints_text(std::span<const core::Picture> pictures) const {
  std::string text;
  for (const core::Picture& picture : pictures) {
    if (goes_from_cell_to_cell(picture.path)) continue;
    // Six digits are plenty to find a point by, and --json has them all.
    core::Path rounded;
    for (const auto [x, y] : picture.path) {
      rounded.push_back({std::stod(fmt::format("{:.6f}", x)), std::stod(fmt::format("{:.6f}", y))});
    }
    text += fmt::format("{}: {}\n", printable(picture.title), path_text(rounded));
  }
  return text.empty() ? "" : "\nStraight segments join these points.\n" + text;
}

core::Scene CellDrawing::scene(Point /*start*/) const {
  const Position extent = tiling_.bounds({{0, 0}, {tiling_.columns - 1, tiling_.rows - 1}})[1];
  return {.width = extent.x,
          .height = extent.y,
          .tiling = tiling_,
          .locate = [tiling = tiling_](Position place) -> std::optional<Position> {
            if (!std::isfinite(place.x) || !std::isfinite(place.y)) return std::nullopt;
            return tiling.locate(place);
          },
          .size_text = fmt::format("{} × {} cells", tiling_.columns, tiling_.rows)};
}

}  // namespace starbench::spaces
