#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/registry/searcher.hpp"
#include "harness/core/space/path_metrics.hpp"

namespace starbench::core {

class Space;

/// Something that is measured on each query. Rows, CSV, summaries, tables, figures, `solve`, `bench` and
/// `compare` know metrics only through this, so a new one is one entry in `declared_metrics`.
struct Metric {
  enum class Unit : std::uint8_t {
    number,
    count,
    nanoseconds,
    radians,
    distance,  ///< Each instance has its own: see `Geometry::distance_unit`.
  };
  enum class Better : std::uint8_t { lower, higher };

  std::string_view name;
  /// For headings.
  std::string_view title;
  Unit unit = Unit::count;
  Better better = Better::lower;
  /// Set for one that searches count. An outside planner's reply may have it, by its name.
  std::uint64_t Counters::*counter = nullptr;
  /// Set for one that is measured on each legal path, where `Geometry::measures` names it.
  std::optional<double> (*of_path)(const Space& space, std::span<const Position> path) = nullptr;

  /// Only rows on maps that change have it.
  bool is_of_changes = false;

  /// A stored row always has it, as a field of its own.
  constexpr bool is_field() const { return of_path == nullptr && !is_of_changes; }
};

inline constexpr std::array declared_metrics{
    Metric{.name = "expanded", .title = "Expanded", .counter = &Counters::expanded},
    Metric{.name = "generated", .title = "Generated", .counter = &Counters::generated},
    Metric{.name = "touched", .title = "Touched", .counter = &Counters::touched},
    Metric{.name = "reopened", .title = "Reopened", .counter = &Counters::reopened},
    Metric{.name = "peak_open", .title = "Peak open", .counter = &Counters::peak_open},
    Metric{.name = "steps", .title = "Steps"},
    Metric{.name = "time_ns", .title = "Time", .unit = Metric::Unit::nanoseconds},
    Metric{.name = "update_ns",
           .title = "Update time",
           .unit = Metric::Unit::nanoseconds,
           .is_of_changes = true},
    Metric{
        .name = "total_ns", .title = "Total time", .unit = Metric::Unit::nanoseconds, .is_of_changes = true},
    Metric{.name = "changed_cells", .title = "Changed cells", .is_of_changes = true},
    Metric{.name = "length", .title = "Length", .unit = Metric::Unit::distance, .of_path = path_length},
    Metric{.name = "turns", .title = "Turns", .of_path = path_turns},
    Metric{.name = "turning", .title = "Turning", .unit = Metric::Unit::radians, .of_path = path_turning},
    Metric{.name = "clearance",
           .title = "Clearance",
           .unit = Metric::Unit::distance,
           .better = Metric::Better::higher,
           .of_path = path_clearance},
};

/// An index into `declared_metrics`. A run's MetricList numbers planners' own metrics on from there.
using MetricId = std::size_t;

constexpr std::optional<MetricId> find_declared_metric(std::string_view name) {
  for (MetricId id = 0; id < declared_metrics.size(); ++id) {
    if (declared_metrics[id].name == name) return id;
  }
  return std::nullopt;
}

inline constexpr MetricId expanded_metric = find_declared_metric("expanded").value();
inline constexpr MetricId steps_metric = find_declared_metric("steps").value();
inline constexpr MetricId time_metric = find_declared_metric("time_ns").value();
inline constexpr MetricId update_metric = find_declared_metric("update_ns").value();
/// `time_ns` plus `update_ns`.
inline constexpr MetricId total_metric = find_declared_metric("total_ns").value();
inline constexpr MetricId changed_cells_metric = find_declared_metric("changed_cells").value();

/// The declaration of that name, or else one for a planner's own metric, which refers to `name`. For those,
/// lower is taken to be better, and a name that ends in `_ns` to be a time.
Metric metric_named(std::string_view name);

/// The values of one answer's or row's metrics.
class Measurements {
 public:
  using Named = std::vector<std::pair<std::string, double>>;

  static constexpr std::size_t most_own = 32;
  static constexpr std::size_t longest_name = 64;

  Measurements() { clear(); }
  void clear() {
    declared_.fill(NAN);
    own_.clear();
  }

  std::optional<double> operator[](MetricId id) const {
    return std::isnan(declared_[id]) ? std::nullopt : std::optional(declared_[id]);
  }
  void set(MetricId id, std::optional<double> value) { declared_[id] = value.value_or(NAN); }
  /// Takes the counters that a Searcher has kept. It may have left some at 0, which are then absent.
  void set_counters(const Counters& counters);

  const Named& own() const { return own_; }
  /// Adds a planner's own metric, unless its value is not finite. A name that starbench uses itself gets
  /// `own_` before it. Returns what is wrong, if it breaks a limit or is there already.
  [[nodiscard]] std::optional<std::string> add_own(std::string_view name, double value);
  /// Adds an entry of a stored row's `metrics`.
  void add_stored(std::string_view name, double value);

 private:
  /// NaN where it was not measured.
  std::array<double, declared_metrics.size()> declared_;
  Named own_;
};

}  // namespace starbench::core
