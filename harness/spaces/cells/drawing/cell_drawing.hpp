#pragma once

#include "harness/core/space/drawing.hpp"

namespace starbench::spaces {

/// Draws any map that is a tiling.
class CellDrawing final : public core::Drawing {
 public:
  CellDrawing(const core::Space& space, core::Tiling tiling) : Drawing(space), tiling_(std::move(tiling)) {}

  /// The pictures side by side, and a legend. A map that does not fit is cropped to the part that was
  /// searched, and then reduced.
  std::string text(Query query, std::span<const core::Picture> pictures, Canvas canvas) const override;
  bool lists_expansions() const override { return false; }
  core::Scene scene(Point start) const override;

 private:
  /// The points of each path whose segments the cells can only suggest.
  std::string waypoints_text(std::span<const core::Picture> pictures) const;

  core::Tiling tiling_;
};

}  // namespace starbench::spaces
