#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/core/space/space.hpp"

namespace starbench::core {

/// How an instance's map changes between its queries: patches of open and blocked cells are laid over it.
/// Each episode begins with the instance's own map.
struct History {
  struct Patch {
    std::int32_t width = 0;
    /// Row by row.
    std::vector<bool> is_open;
  };
  struct Placement {
    std::uint32_t patch = 0;
    /// Of the patch's upper left cell. All of the patch is on the map.
    Point corner;
  };
  /// The placements from `first` up to, but not including, `last`.
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };

  static constexpr std::uint32_t one_wall = 0;
  static constexpr std::uint32_t one_open_cell = 1;

  /// Covers all three lists.
  std::string hash() const;

  std::vector<Patch> patches{{1, {false}}, {1, {true}}};
  std::vector<Placement> placements;
  /// By the query's position: all that has been laid in its episode before it.
  std::vector<Range> laid;
};

/// Follows a history forward. Its memory follows the size of the map, and not the number of changes.
class HistoryCursor {
 public:
  /// Both must outlive it. It begins on `original`.
  HistoryCursor(const Space& original, const History& history);

  /// Returns the cells that differ between the last query's map and this one's, each once, until the next
  /// call. The queries must come in order, but any may be left out.
  std::span<const CellChange> advance_to(std::size_t position);
  bool is_open(Point cell) const;

 private:
  void lay(History::Range placements);
  void set(Point cell, bool open);

  const Space& original_;
  const History& history_;
  History::Range laid_;
  /// By node: it is not as on the original map.
  std::vector<bool> differs_;
  /// By node: it is in `changes_`.
  std::vector<bool> is_listed_;
  std::vector<CellChange> changes_;
};

}  // namespace starbench::core
