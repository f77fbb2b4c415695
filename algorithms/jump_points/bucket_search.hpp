#pragma once

#include <algorithm>
#include <vector>

#include "algorithms/jump_points/bucket_queue.hpp"
#include "algorithms/jump_points/goal_view.hpp"
#include "algorithms/jump_points/label_index.hpp"
#include "algorithms/registry/searcher.hpp"
#include "algorithms/support/cancellation.hpp"

namespace starbench::jump_points {

/// BestFirst over a JumpRule, tuned for the default options: h is the distance on an empty grid, unweighted,
/// and ties go to the higher g. It expands the same nodes in the same order.
template <JumpSource Source>
class BucketSearch final : public Searcher {
 public:
  BucketSearch(const Grid& grid, const BitRows& rows, const Source& source)
      : rows_(rows),
        geometry_(grid),
        index_(source.make_index()),
        source_(source),
        open_(std::min(rows.jump_point_count(), most_labels_reserved) + 2, geometry_.least_detour()) {}

  void search(Query query, SearchResult& result, Observer* observer) override {
    result.path.clear();
    result.counters = observer == nullptr ? run<false>(query, result.path, observer)
                                          : run<true>(query, result.path, observer);
    index_.clear(open_.pushed());
  }

  std::size_t working_bytes() const override {
    return index_.bytes() + open_.bytes() + bytes_of(jump_points_);
  }

 private:
  static constexpr std::size_t most_labels_reserved = 1 << 16;
  static constexpr std::uint32_t start_label = 1;

  template <bool observed>
  [[gnu::flatten]] Counters run(Query query, std::vector<Point>& path, [[maybe_unused]] Observer* observer) {
    const Geometry geometry = geometry_;
    const GoalView view(rows_, geometry, query.goal);
    Counters counters{.peak_open = 1};
    std::uint32_t current = 0;
    Point at = query.start;
    const auto offer = [&](Jump jump, std::size_t home, Cost g, auto departure) {
      LabelIndex::Slot& slot = index_.find(jump.cell, home);
      if (index_.is_free(slot)) {
        counters.touched += 1;
      } else {
        if (g >= open_[index_.number(slot)].g) return;
        open_.withdraw(index_.number(slot));
      }
      const Cost h = geometry.distance(unpack(jump.cell), query.goal);
      index_.set(slot, jump.cell, open_.push({g + h, g, jump.cell, departure(jump), current}));
      if constexpr (observed) observer->reached(unpack(jump.cell), at, g, h, g + h);
    };
    const auto no_departure = [](Jump) { return Departure{0}; };

    open_.begin(geometry.distance(query.start, query.goal));
    offer({.cell = pack(query.start)}, source_.home(index_, query.start), 0, no_departure);
    while ((current = open_.pop()) != 0) {
      const PackedCell cell = open_[current].cell;
      const Cost g = open_[current].g;
      const Cost h = open_[current].f - g;
      const Departure departure = open_[current].departure;
      at = unpack(cell);
      if (h == 0) {
        trace(current, path);
        break;
      }

      throw_if_cancelled();
      index_.make_room(counters.touched);
      open_.make_room();
      if (view.clear_from(at)) {
        counters.generated += 1;
        offer({.cell = pack(query.goal)}, source_.home(index_, query.goal), g + h, no_departure);
      } else {
        const auto entries = current == start_label ? source_.from_start(at) : source_.from(at, departure);
        counters.generated += entries.size();
        for (const auto& entry : entries) {
          const Jump jump = source_.jump(cell, entry);
          offer(jump, source_.home(index_, entry, jump), g + jump.cost,
                [&](Jump kept) { return source_.departure(kept); });
        }
      }
      counters.expanded += 1;
      counters.peak_open = std::max(counters.peak_open, counters.touched - counters.expanded);
      if constexpr (observed) observer->expanded(at, Counters(counters));
    }
    // Returning a copy lets the counters stay in registers.
    return {counters.expanded, counters.generated, counters.touched, 0, counters.peak_open};
  }

  [[gnu::noinline]] void trace(std::uint32_t number, std::vector<Point>& path) {
    jump_points_.clear();
    for (; number != 0; number = open_[number].parent) jump_points_.push_back(unpack(open_[number].cell));
    std::ranges::reverse(jump_points_);
    geometry_.add_turns(jump_points_, path);
  }

  const BitRows& rows_;
  Geometry geometry_;
  LabelIndex index_;
  Source source_;
  BucketQueue open_;
  std::vector<Point> jump_points_;
};

}  // namespace starbench::jump_points
