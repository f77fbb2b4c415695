#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/core/space/space.hpp"

namespace starbench::core {

class TestMap;

/// A cell is blocked or opened between two queries of a trial.
struct TrialChange {
  /// The index of the later query.
  std::size_t before = 0;
  Point cell;
  bool opens = false;

  friend bool operator==(const TrialChange&, const TrialChange&) = default;
};

/// A generated map, and the queries that are asked of it in turn. Their ends are open when they are asked.
struct Trial {
  std::shared_ptr<const TestMap> map;
  std::vector<Query> queries;
  /// In order.
  std::vector<TrialChange> changes = {};
};

/// A generated map, which can be made simpler, varied, and written into a suite. It never changes.
class TestMap {
 public:
  virtual ~TestMap() = default;

  /// Throws Refusal if its costs cannot be represented.
  virtual std::shared_ptr<const Space> space() const = 0;
  /// Walls count.
  virtual NodeId node_count() const = 0;
  /// Such as `3x2 map with moves: 8`.
  virtual std::string description() const = 0;
  /// The lines of an instance in a suite, not indented, and without its queries. A query's ends are written
  /// as `Geometry::place_text` gives them.
  virtual std::vector<std::string> suite_lines() const = 0;

  /// For each way of simplifying it, the number of parts that the way applies to, such as rows or edges.
  virtual std::vector<int> part_counts() const = 0;
  /// Simplifies a run of parts, and moves the queries and changes of `trial`, which is on this map, to match.
  /// Nothing if that cannot be done. No series of these goes on for ever.
  virtual std::optional<Trial> simplified(std::size_t way, int first, int count,
                                          const Trial& trial) const = 0;
  /// A few small edits to the map and to the ends of `queries`, of which there is at least one.
  virtual Trial mutated(Random& random, std::vector<Query> queries) const = 0;
  /// This map after those changes. Only a map whose generator makes changes is asked.
  virtual std::shared_ptr<const TestMap> changed(std::span<const TrialChange> /*changes*/) const {
    return {};
  }
};

/// Makes random maps of one kind, which keep to all that a planner for the suite's own maps may assume.
class TrialGenerator {
 public:
  enum class Size : std::uint8_t {
    tiny,    ///< A failure leaves little to shrink.
    medium,  ///< Large enough that a wrong path seldom fits two mistakes, yet quick for a slow planner.
    any,
  };

  virtual ~TrialGenerator() = default;

  /// Such as `maps with moves: 8`. Two generators that are described alike make the same maps.
  virtual std::string description() const = 0;
  virtual Trial generate(Random random, Size size) const = 0;

  // As `round` counts up from 0, the next two go from small maps to large ones, and then begin again.

  /// Two routes whose costs differ by very little, so that a slightly wrong cost or estimate picks the worse.
  virtual Trial near_tie(Random random, std::size_t round) const = 0;
  /// A query for which a search must visit most of the map.
  virtual Trial large(Random random, std::size_t round) const = 0;

  /// About `nodes` nodes of one of the suite's maps, or all of it, with a query as like `query` as they
  /// allow.
  virtual Trial excerpt(const Space& space, Query query, NodeId nodes) const = 0;
  /// Queries with changes between them. Nothing if such maps cannot change.
  virtual std::optional<Trial> changing(Random /*random*/, Size /*size*/) const { return std::nullopt; }
};

inline bool has_same_ends(Query query) { return query.start == query.goal; }

/// From `least` to `most`.
inline int draw_between(Random& random, int least, int most) {
  return least + random.below(most - least + 1);
}

template <class Value>
Value draw_one_of(Random& random, std::initializer_list<Value> values) {
  return values.begin()[random.below(values.size())];
}

/// `fresh` if `roll` is 5 or more, and otherwise a query with equal ends or ends of the last one. Those show
/// whether a planner has kept something from the last query.
inline Query next_query(std::size_t roll, Query fresh, std::span<const Query> earlier) {
  const Query last = earlier.empty() ? fresh : earlier.back();
  const std::array<Query, 5> related{{{fresh.start, fresh.start},
                                      last,
                                      {last.goal, last.start},
                                      {last.start, fresh.goal},
                                      {fresh.start, last.goal}}};
  return roll < related.size() ? related[roll] : fresh;
}

}  // namespace starbench::core
