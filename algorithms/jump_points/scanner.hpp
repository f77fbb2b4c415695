#pragma once

#include <array>
#include <span>
#include <variant>

#include "algorithms/jump_points/bit_rows.hpp"
#include "algorithms/jump_points/branch_filter.hpp"
#include "algorithms/jump_points/jump.hpp"
#include "algorithms/jump_points/plus/branch_table.hpp"

namespace starbench::jump_points {

/// Finds jumps by scanning bit rows. A jump's `arrival` is its last heading, and a departure is the Fans to
/// follow. Headings are data here, not code, so no branch depends on them or on what a scan finds.
class Scanner {
 public:
  /// A jump as it is found: some steps of a sweep, then a run. Nine runs in ten end in a wall, so each is
  /// noted with one addition, and only those that are kept are worked out. Its fields, from bit 0:
  ///
  ///     16 bits   the run's Stop
  ///      8 bits   the steps of the sweep
  ///      8 bits   its Course
  using Entry = std::uint32_t;

  /// Says which branches of a sweep need no scan. The filter may be null. Whichever it is, the same jumps are
  /// found in the same order.
  using Sieve = std::variant<const BranchFilter*, const BranchTable*>;

  Scanner(const Grid& grid, const BitRows& rows, Sieve sieve, Pruning pruning);

  LabelIndex make_index() const { return LabelIndex::growing(rows_.jump_point_count()); }
  static std::size_t home(const LabelIndex& index, Point cell) { return index.hash(pack(cell)); }
  static std::size_t home(const LabelIndex& index, Entry /*entry*/, Jump jump) {
    return index.hash(jump.cell);
  }

  Departure departure(Point cell, Heading arrival) const {
    return followed_[arrival][rows_.block_around(cell)];
  }
  /// Also starts to fetch the rows of its first sweep.
  Departure departure(Jump jump) const {
    const Point cell = unpack(jump.cell);
    const Fans fans = departure(cell, jump.arrival);
    const std::int64_t bit = layouts_[Fan{fans}.sweep()][onward].bit(cell);
    rows_.prefetch(bit);
    if (const auto* table = std::get_if<const BranchTable*>(&sieve_)) (*table)->bits().prefetch(bit);
    return fans;
  }

  std::span<const Entry> from(Point cell, Fans fans);
  std::span<const Entry> from_start(Point cell) { return from(cell, departure(cell, no_heading)); }

  Jump jump(PackedCell origin, Entry entry) const {
    const Course& course = courses_[entry / one_course];
    const std::uint32_t swept = entry % one_course / one_sweep_step;
    const std::uint32_t ran = Stop{entry % one_sweep_step}.distance();
    return {.cell = origin + swept * course.sweep_step + ran * course.run_step,
            .arrival = course.arrival,
            .cost = swept * course.sweep_cost + ran * course.run_cost};
  }

  /// All that `from` finds, worked out.
  std::span<const Jump> jumps_from(Point cell, Fans fans);

 private:
  static constexpr Entry one_sweep_step = 1 << 16;
  static constexpr Entry one_course = 1 << 24;
  static_assert(2 * Grid::max_side + 1 < one_sweep_step && BitRows::longest_sweep <= 0xff);
  static_assert(most_jumps >= 4 * (2 * BitRows::longest_sweep + 1), "four fans must fit");

  /// Where a run goes from a sweep. The jump to the end of the sweep itself counts as a run onward.
  enum Turn : std::uint8_t { left, right, onward };

  /// The headings of a sweep and a run, as what a step of each adds.
  struct Course {
    PackedCell sweep_step = 0;
    PackedCell run_step = 0;
    Cost sweep_cost = 0;
    Cost run_cost = 0;
    /// How far a step of the sweep moves in the run's rows.
    std::int32_t stride = 0;
    Heading arrival = 0;
  };
  static std::uint32_t course_of(Heading sweep, std::uint32_t turn) { return 4 * sweep + turn; }

  /// Writes the entry, and keeps it only if bit 0 is set both in the stop and in `wanted`.
  static Entry* note(Entry* end, Entry so_far, Stop stop, std::uint32_t wanted = 1) {
    *end = so_far + stop.bits;
    return end + (stop.bits & wanted & 1);
  }

  /// Fills `found_`, and returns its end.
  template <class Kind>
  Entry* scan_fans(const Kind* sieve, Point cell, Fans fans);
  /// These add entries at `end`, and return the new end. A sweep of some `length` branches at the steps
  /// before that one, from 0.
  template <class Kind>
  Entry* scan(const Kind* sieve, Point origin, Fan fan, Entry* end) const;
  Entry* scan_all_branches(Point origin, Fan fan, std::uint32_t length, Entry* end) const;
  template <class Kind>
  Entry* scan_candidates(const Kind* sieve, Point origin, Fan fan, std::uint32_t length, Entry* end) const;

  const BitRows& rows_;
  Sieve sieve_;
  /// A shorter sweep has all its branches scanned.
  std::uint32_t shortest_sieved_;
  /// By the heading of arrival, a row of NeighbourRules::followed.
  std::array<const Fans*, 9> followed_{};
  /// By the heading of a sweep and a Turn.
  std::array<std::array<BitRows::Layout, 3>, 8> layouts_{};
  std::array<Course, 32> courses_{};
  std::array<Entry, most_jumps> found_{};
  std::array<Jump, most_jumps> jumps_{};
};

}  // namespace starbench::jump_points
