#include "harness/views/figures/sweep_measure.hpp"

#include <algorithm>
#include <cmath>

#include "harness/views/figures/metric_axis.hpp"

namespace starbench::views {
namespace {

/// The interval for the logarithm of a positive mean, by the delta method. Maps differ so much in size that
/// a symmetric one often reaches below 0.
store::Interval on_log_scale(store::Interval symmetric, double mean) {
  constexpr double widest = 30;  // Far off any axis, and yet finite.
  const double factor = std::exp(std::min((symmetric.high - mean) / mean, widest));
  return {mean / factor, mean * factor};
}

}  // namespace

SweepMeasure::SweepMeasure(const FigureData& figure_data, std::string_view name) : figure_data_(figure_data) {
  const store::Breakdown& overall = figure_data.overall();
  const bool means_cost = name == "cost" || name == "cost-ratio" || name == "cost_ratio";
  const std::vector<std::string> keys = column_keys(overall, means_cost ? "mean-ratio" : name);
  for (const ColumnKind& kind : column_kinds(overall)) {
    if (kind.column.key == keys.front()) column_ = kind;
  }
  if (keys.size() != 1 || column_.column.fields.size() != 1 || column_.cell_among_rivals) {
    throw InputError(
        "--y takes one column of a table that holds one number, such as expanded, expanded-ratio, time, "
        "speed-up or mean-ratio");
  }
  is_mean_ = column_.shows == ColumnKind::Shows::mean && key() == column_key(overall, column_.metric);
}

std::optional<core::MetricId> SweepMeasure::metric() const {
  return column_.shows == ColumnKind::Shows::other ? std::nullopt : std::optional(column_.metric);
}

double SweepMeasure::read(const core::Row& row) const {
  if (is_cost_ratio()) return store::cost_ratio_of(row).value_or(NAN);
  const double value = figure_data_.overall().metrics().value(row, column_.metric).value_or(NAN);
  return is_ratio() ? store::compared_value(row, column_.metric, value) : value;
}

void SweepMeasure::add(Estimate& estimate, std::uint32_t map, double value, double rival,
                       bool is_pooled) const {
  if (std::isnan(value) || std::isnan(rival)) return;
  estimate.has_negatives = estimate.has_negatives || value < 0;
  if (!is_ratio()) return estimate.mean.add(map, value);
  if (is_speed_up()) std::swap(value, rival);
  estimate.ratio.add(map, value, rival, is_pooled);
}

std::optional<SweepMeasure::Value> SweepMeasure::value(const Estimate& estimate,
                                                       const store::Aggregate& aggregate) const {
  Value found{NAN};
  if (is_ratio()) {
    found = {estimate.ratio.mean().value_or(NAN), estimate.ratio.interval()};
  } else if (is_estimated()) {
    found = {estimate.mean.mean().value_or(NAN), estimate.mean.interval()};
    if (is_mean_ && found.interval && found.value > 0 && !estimate.has_negatives)
      found.interval = on_log_scale(*found.interval, found.value);
  } else if (column_.amount) {
    found.value = column_.amount(aggregate).value_or(NAN);
  } else if (const Table::Cell cell = column_.cell(aggregate); !cell.values.empty()) {
    found.value = cell.values.front();
  }
  return std::isfinite(found.value) ? std::optional(found) : std::nullopt;
}

std::string SweepMeasure::title() const {
  if (is_mean_) return title_of(figure_data_, column_.metric);
  if (is_ratio() && !is_speed_up()) return title_of(figure_data_, column_.metric) + " ratio";
  if (is_cost_ratio()) return "Mean cost ratio";
  return key() == "worst-ratio" ? "Worst cost ratio" : printable(column_.column.heading);
}

Json SweepMeasure::axis(std::string_view rival) const {
  const std::string& field = column_.column.fields.front();
  Json axis = axis_of(figure_data_, column_.metric);
  const std::string label = axis["label"];
  if (is_mean_) {
    axis["label"] = fmt::format("mean {} per query", label);
  } else if (is_ratio()) {
    axis = {{"label", fmt::format("{} over {}", is_speed_up() ? "speed-up" : label, rival)},
            {"unit", "ratio"}};
  } else {
    axis = {{"label", key() == "optimal" ? "share optimal" : lower_case(title())},
            {"unit", field.ends_with("_ns")      ? "time"
                     : field.ends_with("_bytes") ? "bytes"
                                                 : "number"}};
  }
  return axis;
}

}  // namespace starbench::views
