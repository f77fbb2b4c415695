#pragma once

#include "harness/support/json.hpp"
#include "harness/views/figures/figure_data.hpp"
#include "harness/views/tables/columns.hpp"

namespace starbench::views {

/// What a sweep figure has on its y axis: any column of a table that holds one number.
class SweepMeasure {
 public:
  /// One variant's value on some queries, as they stream by.
  struct Estimate {
    store::ClusteredMean mean;
    store::PairedRatio ratio;
    bool has_negatives = false;
  };
  struct Value {
    double value = 0;
    std::optional<store::Interval> interval;
  };

  /// Throws InputError unless `name` is such a column. The figure's data must outlive it.
  SweepMeasure(const FigureData& figure_data, std::string_view name);

  const std::string& key() const { return column_.column.key; }
  /// The metric that it is made of, if any.
  std::optional<core::MetricId> metric() const;
  /// It is a mean or a ratio over the shared queries, with an interval. Any other is as the table has it.
  bool is_estimated() const { return is_ratio() || is_cost_ratio() || is_mean_; }
  bool is_ratio() const { return column_.shows == ColumnKind::Shows::ratio; }

  /// What it takes from a row that passed; NaN if the row lacks that.
  double read(const core::Row& row) const;
  /// Takes a variant's and its rival's values on one query.
  void add(Estimate& estimate, std::uint32_t map, double value, double rival, bool is_pooled) const;
  std::optional<Value> value(const Estimate& estimate, const store::Aggregate& aggregate) const;

  std::string title() const;
  /// As `axis_of` gives it, with a label that is complete. `rival` is what a ratio is to.
  Json axis(std::string_view rival) const;

 private:
  bool is_cost_ratio() const { return key() == "mean-ratio"; }
  bool is_speed_up() const { return key() == "speed-up"; }

  const FigureData& figure_data_;
  ColumnKind column_;
  bool is_mean_ = false;
};

}  // namespace starbench::views
