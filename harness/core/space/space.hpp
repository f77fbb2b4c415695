#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "algorithms/domain/domain.hpp"
#include "algorithms/support/random.hpp"
#include "harness/core/space/geometry.hpp"
#include "harness/core/space/oracle.hpp"

namespace starbench::inline support {
class Yaml;
}

namespace starbench::core {

class Drawing;
class PathMeasurer;

struct PathCheck {
  /// The first thing wrong with the path; empty if it is legal.
  std::string fault;
  /// The indexes of the two points between which the fault lies. They are equal for a wrong end.
  std::array<std::size_t, 2> faulty_step{};
  Cost cost = 0;
  std::uint64_t steps = 0;
};

/// One map under its rules: all that the harness knows of a kind of map is behind this class. Its checker and
/// its oracles share no successor code with the searches, or a movement bug would agree with itself.
/// It never changes, and is safe from any thread.
class Space {
 public:
  struct Traits {
    /// Each step costs the same both ways.
    bool symmetric = true;
    /// Its places have no costs of their own, which a planner would have to acknowledge.
    bool uniform = true;
    /// The oracle finds the true optimum. Otherwise it finds only a reference path to compare costs with.
    bool has_optimum = true;
    /// Its places are cells, which can be blocked and opened between queries.
    bool changeable = false;
  };

  Space(Domain domain, std::shared_ptr<const Geometry> geometry)
      : domain_(std::move(domain)), geometry_(std::move(geometry)) {}
  virtual ~Space() = default;

  /// For the searches.
  const Domain& domain() const { return domain_; }
  const std::shared_ptr<const Geometry>& geometry() const { return geometry_; }
  virtual Traits traits() const = 0;
  /// Covers all that an optimum depends on. Stored runs are matched by it, so it must never change.
  virtual std::string hash() const = 0;
  /// Also covers all else that a search or a picture can read.
  virtual std::string content_hash(const std::string& its_hash) const { return its_hash; }

  // Queries

  /// Reads an end that a user typed. Throws InputError.
  virtual Point read_end(const Yaml& end) const = 0;
  /// Says what is wrong if an end is off the map.
  virtual std::optional<std::string> why_off_the_map(Query /*query*/) const { return std::nullopt; }
  /// Whether a query may begin or end there.
  virtual bool is_open(Point place) const = 0;
  /// Pairs that reach each other. Throws Refusal if there are none.
  virtual std::vector<Query> random_queries(std::size_t count, std::uint64_t seed) const = 0;
  /// A query that is about as hard, with each end moved by a step if it can be.
  virtual Query query_near(Query query, Random& random) const = 0;

  // Changes, for a space whose traits say that it is changeable

  /// Another space, which differs from this one in those cells.
  virtual std::shared_ptr<const Space> changed(std::span<const CellChange> /*changes*/) const { return {}; }
  /// Says what is wrong if it is not one of the map's.
  virtual std::optional<std::string> why_not_a_cell(Point /*cell*/) const { return std::nullopt; }
  /// What a cell costs if it is opened: as much as it does here, if it is open.
  virtual double multiplier_when_open(Point /*cell*/) const { return 1; }

  // Judging

  /// Walks a path over the raw map. Its points may be anything.
  PathCheck check(Query query, std::span<const Position> path) const;
  /// The path as a row stores it, with any steps that it left implicit.
  virtual Path spelled_out(Path path) const { return path; }
  /// A cost in the units that the user wrote.
  virtual double length(Cost cost) const { return length_of(domain_, cost); }
  /// How far from `optimum` a cost may be and still equal it.
  virtual Cost tolerance(Cost /*optimum*/) const { return 0; }

  /// What the oracle's path is to a reader, where the traits say that it is no optimum.
  virtual std::string reference_path_name() const { return "the reference path"; }
  /// Measures its paths as shapes. Null if they have none.
  virtual const PathMeasurer* measurer() const { return nullptr; }

  virtual std::unique_ptr<PlainOracle> plain_oracle() const = 0;
  /// `queries` are those that it will be asked, which decides how much preparation pays.
  virtual std::unique_ptr<FastOracle> fast_oracle(std::span<const Query> queries) const = 0;
  /// Changes whenever its oracles do, so that optima from older ones are not taken from the cache.
  virtual std::string oracle_version() const = 0;
  virtual std::unique_ptr<StepGraph> step_graph() const = 0;
  /// What a heuristic's fitness depends on, such as `8 moves, terrain`. Nothing if that is the map itself.
  virtual std::optional<std::string> setting_for_heuristics() const { return std::nullopt; }

  /// How it looks in a terminal, in figures and on pages. This space must outlive the result.
  virtual std::unique_ptr<Drawing> drawing() const;

  // JSON

  /// For a results folder to keep and draw. Null if it is too large to draw.
  virtual nlohmann::ordered_json stored() const = 0;
  /// The fields of the message that gives an outside planner this map, without the braces.
  virtual std::string protocol_map() const = 0;
  /// The same for the message that gives it the cells from `first` to `last`, which are opposite corners.
  virtual std::string protocol_change(Point /*first*/, Point /*last*/) const { return {}; }
  virtual std::string protocol_place(Point place) const = 0;
  /// Nothing if `json` has the wrong form.
  virtual std::optional<Position> read_protocol_place(const simdjson::dom::element& json) const = 0;
  /// That form, such as `[x, y] pairs`.
  virtual std::string_view protocol_place_form() const = 0;

 protected:
  /// Checks a path that is not empty and has the right ends.
  virtual PathCheck walk(std::span<const Position> path) const = 0;
  virtual bool is_at(Position place, Point end) const { return place == position_of(end); }

  /// Far more than any sensible walk, which bounds the work that a few points can ask for.
  std::uint64_t most_steps() const { return 1'000'000 + std::uint64_t{16} * node_count(domain_); }
  /// Adds a legal stretch of a path. False, with the fault set, if the path has grown absurdly long.
  bool extend(PathCheck& check, Cost cost, std::uint64_t steps, std::uint64_t step_limit) const {
    check.steps += steps;
    if (!__builtin_add_overflow(check.cost, cost, &check.cost) && check.steps <= step_limit) return true;
    check.fault = too_long(check.steps);
    return false;
  }

 private:
  std::string too_long(std::uint64_t steps) const;

  Domain domain_;
  std::shared_ptr<const Geometry> geometry_;
};

}  // namespace starbench::core
