#include "algorithms/any_angle/visibility/mesh.hpp"

#include <algorithm>
#include <cassert>

#include "algorithms/support/bytes.hpp"
#include "algorithms/support/cancellation.hpp"

namespace starbench::any_angle {
namespace {

constexpr std::uint32_t no_rectangle = ~0U;

/// The first of a sorted range for which `is_before` fails. Unlike the standard one it has no branch to
/// guess.
template <class Item, class IsBefore>
const Item* first_not(const Item* first, std::size_t count, IsBefore is_before) {
  if (count == 0) return first;
  for (; count > 1; count -= count / 2) first += is_before(first[count / 2]) ? count / 2 : 0;
  return first + (is_before(*first) ? 1 : 0);
}

}  // namespace

const Mesh& Mesh::of(MapAccess& map) {
  const Walls& walls = Walls::of(map);
  return map.shared("any-angle mesh", [&] { return Mesh(map.grid(), walls); });
}

Mesh::Mesh(const Grid& grid, const Walls& walls) : first_run_{0} {
  Halves halves;
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    throw_if_cancelled();
    add_runs(grid, y);
    first_corner_.push_back(static_cast<NodeId>(corners_.size()));
    if (y > 0) join_rows(y, walls, halves);
    for (Run& run : std::span(runs_).subspan(first_run_[y])) {
      if (run.rectangle != no_rectangle) continue;
      run.rectangle = static_cast<std::uint32_t>(rectangles_.size());
      rectangles_.emplace_back();
    }
  }
  first_corner_.resize(grid.height() + 2, static_cast<NodeId>(corners_.size()));
  lay_out(halves);
  runs_.shrink_to_fit();
  rectangles_.shrink_to_fit();
  corners_.shrink_to_fit();
}

void Mesh::add_runs(const Grid& grid, std::int32_t y) {
  const auto row = grid.cells().subspan(grid.node({0, y}), grid.width());
  const auto is_open = [](std::uint8_t cell) { return cell != 0; };
  for (auto left = std::ranges::find_if(row, is_open); left != row.end();) {
    const auto right = std::find(left, row.end(), 0);
    runs_.push_back({static_cast<std::int16_t>(left - row.begin()),
                     static_cast<std::int16_t>(right - row.begin()), no_rectangle});
    left = std::find_if(right, row.end(), is_open);
  }
  first_run_.push_back(static_cast<std::uint32_t>(runs_.size()));
}

void Mesh::join_rows(std::int32_t y, const Walls& walls, Halves& halves) {
  for (std::uint32_t i = first_run_[y - 1], j = first_run_[y]; i < first_run_[y] && j < first_run_[y + 1];) {
    const Run above = runs_[i];
    Run& below = runs_[j];
    if (above.left == below.left && above.right == below.right) {
      below.rectangle = above.rectangle;
    } else if (std::max(above.left, below.left) < std::min(above.right, below.right)) {
      if (below.rectangle == no_rectangle) {
        below.rectangle = static_cast<std::uint32_t>(rectangles_.size());
        rectangles_.emplace_back();
      }
      add_portal(above, below, y, walls, halves);
    }
    ++(above.right < below.right ? i : j);
  }
}

void Mesh::add_portal(Run above, Run below, std::int32_t y, const Walls& walls, Halves& halves) {
  const auto corner = static_cast<NodeId>(corners_.size());
  const std::array<std::int32_t, 2> ends{std::max(above.left, below.left),
                                         std::min(above.right, below.right)};
  const std::array<bool, 2> is_corner{above.left != below.left, above.right != below.right};
  std::array<std::array<unsigned, 2>, 2> tangents{};
  for (const std::size_t end : {0, 1}) {
    if (!is_corner[end]) continue;
    corners_.push_back({pack({2 * ends[end], 2 * y}), static_cast<Quadrant>(walls.around(ends[end], y))});
    for (const Half half : {upward, downward})
      tangents[half][end] = corners_.back().quadrant(half).x > 0 ? rightward : leftward;
  }
  for (const Half half : {upward, downward}) {
    Exits& exits = rectangles_[(half == downward ? above : below).rectangle][half];
    if (exits.count++ == 0) exits.first = static_cast<std::uint32_t>(halves[half].size());
    halves[half].push_back({.left = static_cast<std::int16_t>(ends[0] - (is_corner[0] ? 0 : 1)),
                            .right = static_cast<std::int16_t>(ends[1] + (is_corner[1] ? 0 : 1)),
                            .y = static_cast<std::int16_t>(y),
                            .first_exit = (half == downward ? below : above).rectangle,
                            .corner = corner,
                            .left_tangents = tangents[half][0],
                            .right_tangents = tangents[half][1]});
  }
}

/// Beside a slanting wall each row has one portal, and a scan reads that chain of them in turn. So each chain
/// is stored in consecutive memory.
void Mesh::lay_out(const Halves& halves) {
  portals_.reserve(2 * halves[upward].size());
  for (const Half half : {upward, downward}) {
    const std::size_t first = portals_.size();
    std::vector<bool> is_placed(rectangles_.size());
    for (std::size_t i = 0; i < rectangles_.size(); ++i) {
      // Rectangles are numbered from the top, and chains are best met at their beginnings.
      for (std::size_t at = half == downward ? i : rectangles_.size() - 1 - i; !is_placed[at];) {
        is_placed[at] = true;
        Exits& exits = rectangles_[at][half];
        const auto own = std::span(halves[half]).subspan(exits.first, exits.count);
        exits.first = static_cast<std::uint32_t>(portals_.size());
        portals_.insert(portals_.end(), own.begin(), own.end());
        if (!own.empty()) at = own.back().first_exit;
      }
    }
    for (Portal& portal : std::span(portals_).subspan(first)) {
      const Exits beyond = rectangles_[portal.first_exit][half];
      portal.first_exit = beyond.first;
      portal.exit_count = beyond.count;
    }
  }
}

NodeId Mesh::first_corner_from(Spot spot) const {
  const NodeId first = first_corner_[spot.y / 2];
  const auto is_before = [&](const Corner& corner) { return corner.packed < pack(spot); };
  return static_cast<NodeId>(
      first_not(corners_.data() + first, first_corner_[spot.y / 2 + 1] - first, is_before) - corners_.data());
}

const std::array<Mesh::Exits, 2>& Mesh::exits(Point cell) const {
  const std::uint32_t first = first_run_[cell.y];
  const Run* run = first_not(&runs_[first], first_run_[cell.y + 1] - first,
                             [&](const Run& r) { return r.right <= cell.x; });
  assert(run->left <= cell.x);
  return rectangles_[run->rectangle];
}

std::size_t Mesh::bytes() const {
  return bytes_of(runs_, first_run_, first_corner_, rectangles_, portals_, corners_);
}

}  // namespace starbench::any_angle
