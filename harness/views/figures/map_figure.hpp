#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/core/space/space.hpp"
#include "harness/views/figures/figures.hpp"

namespace starbench::views {

/// One panel of the map figure.
struct DrawnSearch {
  /// Its variant's slot among those of the figure.
  std::size_t slot = 0;
  /// The nodes that it was seen to expand.
  std::vector<Point> order;
  /// As it counted them, if it did.
  std::optional<std::uint64_t> expanded;
  core::Path path;
};

/// A path's length in its map's unit, such as `5.93 m`, or else its cost; or that it is illegal or absent.
std::string path_cost_text(const core::Space& space, Query ends, const core::Path& path);

/// The part of the map that was searched, once for each search. `subject` begins the caption.
Figure map_figure(const core::Space& space, Query ends, std::span<const DrawnSearch> searches,
                  const std::string& subject);

}  // namespace starbench::views
