#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include "algorithms/domain/packed_cell.hpp"
#include "algorithms/jump_points/label_index.hpp"
#include "algorithms/jump_points/neighbour_rules.hpp"

namespace starbench::jump_points {

/// A successor: the end of a sweep, of a straight run, or of one after the other.
struct Jump {
  PackedCell cell = 0;
  /// The source's own note of how the jump arrives.
  std::uint32_t arrival = 0;
  Cost cost = 0;
};

/// No cell has more successors: four sweeps, each with its end and two branches a step.
inline constexpr std::size_t most_jumps = 1028;

/// What a source needs, beside the cell, to list a jump point's successors. It is made when the jump point is
/// queued, so that its loads overlap other work.
using Departure = std::uint32_t;

/// Whether the heading of arrival narrows a jump point's successors.
enum class Pruning : std::uint8_t { by_arrival, none };

/// Finds successors, without regard to the goal. It lists them as entries of its own, which last until
/// the next call. It also says what LabelIndex suits its jump points, and where each has its home in that.
template <class Source>
concept JumpSource = requires(Source source, Point cell, Jump jump, Departure departure,
                              typename Source::Entry entry, LabelIndex index) {
  { source.from_start(cell) } -> std::same_as<std::span<const typename Source::Entry>>;
  { source.from(cell, departure) } -> std::same_as<std::span<const typename Source::Entry>>;
  { source.jump(pack(cell), entry) } -> std::same_as<Jump>;
  { source.departure(jump) } -> std::same_as<Departure>;
  { source.make_index() } -> std::same_as<LabelIndex>;
  { source.home(index, cell) } -> std::same_as<std::size_t>;
  { source.home(index, entry, jump) } -> std::same_as<std::size_t>;
};

}  // namespace starbench::jump_points
