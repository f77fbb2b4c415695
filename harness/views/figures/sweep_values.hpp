#pragma once

#include "harness/views/figures/sweep_measure.hpp"

namespace starbench::views {

/// A measure of every selected variant, on the whole selection or on each bucket.
class SweepValues {
 public:
  /// By a variant's slot, that of the variant which its ratios are to.
  using RivalSlots = std::vector<std::optional<std::size_t>>;

  /// This reads the rows again if the samples lack what it needs. They and the measure must outlive it.
  SweepValues(const FigureData& figure_data, const SweepMeasure& measure, RivalSlots rivals, bool by_bucket);

  const std::vector<store::Scope>& scopes() const {
    return (by_bucket_ ? *by_bucket_ : figure_data_.overall()).scopes();
  }
  /// For scripts/figures. Null if the variant has no value there.
  Json point(const store::Scope& scope, std::size_t slot, Json x) const;
  /// Those with a shared query.
  std::size_t maps() const { return maps_.size(); }

 private:
  bool is_shared(std::span<const core::Row> rows) const;
  void read_rows();
  /// `value_at` gives each variant's value on one shared query, by its slot.
  template <class ValueAt>
  void add_shared(std::uint32_t instance, std::optional<std::int32_t> bucket, bool is_pooled,
                  ValueAt value_at);

  const FigureData& figure_data_;
  const SweepMeasure& measure_;
  RivalSlots rivals_;
  std::optional<store::Breakdown> by_bucket_;
  std::map<std::string, std::uint32_t> maps_;
  /// By bucket and slot.
  std::map<std::optional<std::int32_t>, std::vector<SweepMeasure::Estimate>> estimates_;
};

}  // namespace starbench::views
