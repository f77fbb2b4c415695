#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "algorithms/domain/types.hpp"

namespace simdjson::dom {
class element;
}

namespace starbench::core {

class Space;
class TrialGenerator;
struct ProbeKit;
struct Suspect;

/// A *place* is where on a map a query ends or a path passes: a cell, a node, or on an any-angle map any
/// point. It is a Point if it is whole, and otherwise a Position.
///
/// A path lists places from start to goal. On a graph, x is a node's index and y is 0.
using Path = std::vector<Position>;

/// The cell or node at a place, if its coordinates are whole numbers of a size that one could have.
inline std::optional<Point> point_at(Position place) {
  if (!(std::abs(place.x) <= 1e9 && std::abs(place.y) <= 1e9)) return std::nullopt;
  const Point point{static_cast<std::int32_t>(place.x), static_cast<std::int32_t>(place.y)};
  return position_of(point) == place ? std::optional(point) : std::nullopt;
}

inline Point nearest_point(Position place) {
  const auto rounded = [](double value) {
    return static_cast<std::int32_t>(std::lround(std::clamp(value, -1e9, 1e9)));
  };
  return {rounded(place.x), rounded(place.y)};
}

/// A key of a suite and its value, as users type them: `moves` and `4`.
struct SuiteKey {
  std::string key;
  std::string value;
  friend auto operator<=>(const SuiteKey&, const SuiteKey&) = default;
};

/// A kind of space under one set of rules: all that can be known of an instance without its map. Experiments
/// and stored runs hold these, since they hold no maps.
class Geometry : public std::enable_shared_from_this<Geometry> {
 public:
  virtual ~Geometry() = default;

  /// A word or two for a table, such as `8-cut-one` or `graph`.
  virtual std::string name() const = 0;
  /// All its rules, for a reader.
  virtual std::string description() const = 0;
  /// The keys that choose these rules, less those that are at their defaults.
  virtual std::vector<SuiteKey> suite_keys() const { return {}; }

  /// The names of the declared metrics that are measured on each legal path.
  virtual std::vector<std::string_view> measures() const { return {}; }
  /// Of those among them that are distances, such as `m`.
  virtual std::string_view distance_unit() const { return "cells"; }

  /// A place as its user knows it, safe for a terminal.
  virtual std::string place_text(Position place) const = 0;
  std::string place_text(Point place) const { return place_text(position_of(place)); }
  /// For the x and y columns of a CSV file, not yet escaped.
  virtual std::array<std::string, 2> place_fields(Point place) const = 0;
  /// A place as a result row has it, in JSON.
  virtual void write_place(Position place, std::string& json) const = 0;
  /// Nothing if `json` is no such place.
  virtual std::optional<Position> read_place(const simdjson::dom::element& json) const = 0;

  /// Adds its keys to an instance's entry in run.json.
  virtual void write(nlohmann::ordered_json& instance) const = 0;
  /// The inverse of `Space::stored`. Throws as nlohmann/json does if `map` is damaged.
  virtual std::shared_ptr<const Space> restore(const nlohmann::ordered_json& map) const = 0;

  /// Roughly the nodes that A* would expand, given the optimum if it is published. It must be the same on
  /// every machine, since shards must agree on it.
  virtual double estimated_work(Query query, std::optional<double> optimum, NodeId nodes) const = 0;

  using LoadSpace = std::function<std::shared_ptr<const Space>()>;
  /// Makes maps like the one that `load` gives, which is called only if these rules do not say enough. Null
  /// where there is no way to.
  virtual std::unique_ptr<TrialGenerator> generator(const LoadSpace& load) const;
  /// The mistakes that a planner may make here, the simplest first. These concern only the ends of a path.
  virtual std::vector<Suspect> suspects() const;
  /// What else it takes to find the mistakes inside a search, on maps like `sample`. By default, nothing.
  virtual ProbeKit probe_kit(const Space& sample) const;
};

}  // namespace starbench::core
