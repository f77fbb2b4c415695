#pragma once

#include <array>
#include <span>

#include "algorithms/jump_points/bit_rows.hpp"
#include "algorithms/jump_points/jump.hpp"
#include "algorithms/jump_points/plus/branch_table.hpp"

namespace starbench::jump_points {

/// Finds jumps by scanning bit rows. A jump's `arrival` is its last heading, and a departure is the headings
/// to follow. Headings are data here, not code, so no branch depends on them or on what a scan finds.
class Scanner {
 public:
  /// A jump as it is found: some steps of a sweep, then a run. Nine runs in ten end in a wall, so each is
  /// noted with one addition, and only those that are kept are worked out. Its fields, from bit 0:
  ///
  ///     16 bits   the run's Stop
  ///      8 bits   the steps of the sweep
  ///      4 bits   the heading of the sweep
  ///      4 bits   the heading of the run
  using Entry = std::uint32_t;

  /// With `branches`, it finds the same jumps in the same order, and skips the scans that would find none.
  Scanner(const Grid& grid, const BitRows& rows, Pruning pruning, const BranchTable* branches = nullptr);

  LabelIndex make_index() const { return LabelIndex::growing(rows_.jump_point_count()); }
  static std::size_t home(const LabelIndex& index, Point cell) { return index.hash(pack(cell)); }
  static std::size_t home(const LabelIndex& index, Entry /*entry*/, Jump jump) {
    return index.hash(jump.cell);
  }

  Departure departure(Point cell, Heading arrival) const {
    return rows_.rules().followed[pruning_ == Pruning::none ? no_heading : arrival][rows_.block_around(cell)];
  }
  /// Also starts to fetch the rows of its first turn and its first sweep.
  Departure departure(Jump jump) const {
    const Point cell = unpack(jump.cell);
    const Headings headings = departure(cell, jump.arrival);
    // With no heading to choose from, any will do, and that saves a branch.
    const auto bit_for = [&](Headings choice) { return rows_.layout(first_of(choice | only(7))).bit(cell); };
    const Headings sweeps = rows_.rules().sweeps;
    rows_.prefetch(bit_for(headings & ~sweeps & ~only(jump.arrival)));
    rows_.prefetch(bit_for(headings & sweeps));
    if (branches_ != nullptr) branches_->bits().prefetch(bit_for(headings & sweeps));
    return headings;
  }

  std::span<const Entry> from(Point cell, Departure headings) {
    const Headings sweeps = rows_.rules().sweeps;
    Entry* end = found_.data();
    for (Headings rest = headings & ~sweeps; rest != 0; rest &= rest - 1) {
      run(rows_.layout(first_of(rest)).bit(cell), first_of(rest) << run_shift, end);
    }
    for (Headings rest = headings & sweeps; rest != 0; rest &= rest - 1) {
      if (branches_ == nullptr) {
        sweep(cell, first_of(rest), end);
      } else {
        sweep_by_table(cell, first_of(rest), end);
      }
    }
    return {found_.data(), end};
  }
  std::span<const Entry> from_start(Point cell) { return from(cell, departure(cell, no_heading)); }

  Jump jump(PackedCell origin, Entry entry) const {
    const std::uint32_t swept = entry / one_sweep_step & 0xff;
    const std::uint32_t ran = Stop{entry % one_sweep_step}.distance();
    const Heading sweep = entry >> sweep_shift & 0xf;
    const Heading last = entry >> run_shift;
    return {.cell = origin + swept * steps_[sweep] + ran * steps_[last],
            .arrival = last,
            .cost = swept * costs_[sweep] + ran * costs_[last]};
  }

  /// All that `from` finds, worked out.
  std::span<Jump> jumps_from(Point cell, Departure headings);

 private:
  static constexpr Entry one_sweep_step = 1 << 16;
  static constexpr int sweep_shift = 24;
  static constexpr int run_shift = 28;
  static_assert(2 * Grid::max_side + 1 < one_sweep_step && BitRows::longest_sweep <= 0xff);

  struct Branch {
    BitRows::Layout layout;
    /// How far a step of the sweep moves in this branch's rows.
    std::int64_t stride = 0;
    /// An entry with both headings filled in.
    Entry headings = 0;
  };

  /// Writes where the run stops, and keeps that only if it is a jump point.
  Stop run(std::int64_t bit, Entry so_far, Entry*& end) const {
    const Stop stop = rows_.scan(bit);
    *end = so_far + stop.bits;
    end += stop.at_jump_point();
    return stop;
  }

  void sweep(Point origin, Heading heading, Entry*& end) const {
    const auto& [left, right] = branches_of_[heading];
    const Entry last =
        run(rows_.layout(heading).bit(origin), heading << run_shift, end).distance() * one_sweep_step;
    std::int64_t left_bit = left.layout.bit(origin);
    std::int64_t right_bit = right.layout.bit(origin);
    const Entry left_headings = left.headings;
    const Entry right_headings = right.headings;
    for (Entry swept = one_sweep_step; swept < last; swept += one_sweep_step) {
      run(left_bit += left.stride, swept + left_headings, end);
      run(right_bit += right.stride, swept + right_headings, end);
    }
  }

  void sweep_by_table(Point origin, Heading heading, Entry*& end) const {
    const std::int64_t first = rows_.layout(heading).bit(origin);
    const std::uint32_t end_bit = 2 * run(first, heading << run_shift, end).distance();
    for (std::uint32_t bit = 2; bit < end_bit; bit += BitRows::window_bits) {
      const std::uint64_t in_sweep = (std::uint64_t{1} << std::min(end_bit - bit, BitRows::window_bits)) - 1;
      for (std::uint64_t rest = branches_->bits().window(first + bit) & in_sweep; rest != 0;
           rest &= rest - 1) {
        const std::uint32_t found = bit + std::countr_zero(rest);
        const std::uint32_t swept = found / 2;
        const Branch& branch = branches_of_[heading][found % 2];
        // It is known to end at a jump point, so where the next entry goes need not wait for the scan.
        *end++ = swept * one_sweep_step + branch.headings +
                 rows_.scan(branch.layout.bit(origin) + swept * branch.stride).bits;
      }
    }
  }

  const BitRows& rows_;
  const BranchTable* branches_;
  Pruning pruning_;
  /// These go by heading. A sweep's left branch comes first.
  std::array<PackedCell, 8> steps_{};
  std::array<Cost, 8> costs_{};
  std::array<std::array<Branch, 2>, 8> branches_of_{};
  std::array<Entry, most_jumps> found_{};
  std::array<Jump, most_jumps> jumps_{};
};

}  // namespace starbench::jump_points
