#pragma once

#include <fmt/format.h>

#include "harness/store/statistics/coverage_notes.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"
#include "harness/views/figures/figure_data.hpp"

namespace starbench::views {

/// A metric as a figure's title names it.
inline std::string title_of(const FigureData& figure_data, core::MetricId id) {
  return id == core::expanded_metric ? "Expansions" : printable(figure_data.overall().metrics()[id].title);
}

/// What scripts/figures needs to label and scale an axis with it.
inline Json axis_of(const FigureData& figure_data, core::MetricId id) {
  using Unit = core::Metric::Unit;
  const core::Metric metric = figure_data.overall().metrics()[id];
  const std::string unit = store::unit_text(figure_data.overall(), id);
  const std::string title =
      id < core::declared_metrics.size() ? lower_case(title_of(figure_data, id)) : title_of(figure_data, id);
  return {{"label", unit.empty() ? title : fmt::format("{} ({})", title, unit)},
          {"unit", metric.unit == Unit::nanoseconds ? "time"
                   : metric.unit == Unit::count     ? "count"
                                                    : "number"}};
}

}  // namespace starbench::views
