#include "harness/core/metric.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace starbench::core {
namespace {

/// A row's other fields, and the short names that commands take. In CSV, they stand beside the metrics.
constexpr auto taken_names = std::to_array<std::string_view>({"variant",       "group",
                                                              "map",           "query",
                                                              "start_x",       "start_y",
                                                              "goal_x",        "goal_y",
                                                              "status",        "ok",
                                                              "reason",        "cause",
                                                              "cost",          "time",
                                                              "optimal_cost",  "published_cost",
                                                              "bucket",        "line",
                                                              "memory",        "times_ns",
                                                              "round_trip",    "published_wrong",
                                                              "round_trip_ns", "claimed_time_ns",
                                                              "map_state"});

}  // namespace

Metric metric_named(std::string_view name) {
  if (const std::optional<MetricId> id = find_declared_metric(name)) return declared_metrics[*id];
  return {.name = name,
          .title = name,
          .unit = name.ends_with("_ns") ? Metric::Unit::nanoseconds : Metric::Unit::number};
}

void Measurements::set_counters(const Counters& counters) {
  // Every search touches its start, and a node is open before it is expanded. If the counts say otherwise,
  // the search does not keep them all, so a 0 means "not counted".
  const bool keeps_all = counters.touched > 0 && (counters.expanded == 0 || counters.peak_open > 0);
  for (MetricId id = 0; id < declared_metrics.size(); ++id) {
    const auto counter = declared_metrics[id].counter;
    if (counter != nullptr && (keeps_all || counters.*counter > 0)) {
      declared_[id] = static_cast<double>(counters.*counter);
    }
  }
}

std::optional<std::string> Measurements::add_own(std::string_view name, double value) {
  if (name.empty() || name.size() > longest_name) {
    return fmt::format("a metric whose name is not 1 to {} bytes long", longest_name);
  }
  const bool is_taken = find_declared_metric(name) || std::ranges::count(taken_names, name) > 0;
  std::string own_name = is_taken ? fmt::format("own_{}", name) : std::string(name);
  if (std::ranges::count(own_, own_name, &Named::value_type::first) > 0) {
    return fmt::format("the metric '{}' twice", own_name);
  }
  if (own_.size() == most_own) return fmt::format("more than {} metrics", most_own);
  if (std::isfinite(value)) own_.emplace_back(std::move(own_name), value);
  return std::nullopt;
}

void Measurements::add_stored(std::string_view name, double value) {
  if (const std::optional<MetricId> id = find_declared_metric(name)) {
    declared_[*id] = value;
  } else {
    own_.emplace_back(name, value);
  }
}

}  // namespace starbench::core
