#include "harness/views/figures/sweep_values.hpp"

#include <algorithm>

namespace starbench::views {

template <class ValueAt>
void SweepValues::add_shared(std::uint32_t instance, std::optional<std::int32_t> bucket, bool is_pooled,
                             ValueAt value_at) {
  const std::vector<store::Aggregate>& all = figure_data_.aggregates();
  const std::string& hash = figure_data_.run().record().instances[instance].map_hash;
  const std::uint32_t map = maps_.try_emplace(hash, maps_.size()).first->second;
  std::vector<SweepMeasure::Estimate>& estimates = estimates_.try_emplace(bucket, all.size()).first->second;
  for (std::size_t slot = 0; slot < all.size(); ++slot) {
    const std::optional<std::size_t> rival = measure_.is_ratio() ? rivals_[slot] : slot;
    // A rival that is not comparable would leave the ratio on fewer queries than the caption says.
    if (rival && all[slot].is_comparable && all[*rival].is_comparable)
      measure_.add(estimates[slot], map, value_at(slot), value_at(*rival), is_pooled);
  }
}

SweepValues::SweepValues(const FigureData& figure_data, const SweepMeasure& measure, RivalSlots rivals,
                         bool by_bucket)
    : figure_data_(figure_data), measure_(measure), rivals_(std::move(rivals)) {
  if (by_bucket) {
    by_bucket_.emplace(figure_data.run().record(), figure_data.overall().selection(),
                       store::Breakdown::By::bucket, store::Breakdown::Ratios::none);
  }
  const std::optional<core::MetricId> metric = measure.metric();
  if (by_bucket || measure.is_ratio() || !metric || !figure_data.keeps(*metric)) {
    read_rows();
    return;
  }
  for (std::size_t query = 0; query < figure_data.queries().size(); ++query) {
    if (!figure_data.is_shared(query)) continue;
    add_shared(figure_data.queries()[query].instance, std::nullopt, false,
               [&](std::size_t slot) { return figure_data.values(slot, *metric)[query]; });
  }
}

void SweepValues::read_rows() {
  figure_data_.run().for_each_query([&](std::span<const core::Row> rows, std::string_view) {
    if (by_bucket_) by_bucket_->add_query(rows);
    if (!is_shared(rows)) return;
    const std::optional<core::MetricId> metric = measure_.metric();
    const bool is_pooled = metric && store::is_pooled(rows.front(), *metric);
    add_shared(
        rows.front().instance, by_bucket_ ? rows.front().bucket : std::nullopt, is_pooled,
        [&](std::size_t slot) { return measure_.read(rows[figure_data_.aggregates()[slot].variant]); });
  });
  if (by_bucket_) by_bucket_->finish(figure_data_.run().preparations());
}

Json SweepValues::point(const store::Scope& scope, std::size_t slot, Json x) const {
  const auto estimates = estimates_.find(scope.bucket);
  const std::optional<SweepMeasure::Value> found =
      measure_.value(estimates == estimates_.end() ? SweepMeasure::Estimate() : estimates->second[slot],
                     scope.aggregates[slot]);
  if (!found) return nullptr;
  Json point{{"variant", slot}, {"x", std::move(x)}, {"y", found->value}};
  if (found->interval) point["interval"] = {found->interval->low, found->interval->high};
  return point;
}

bool SweepValues::is_shared(std::span<const core::Row> rows) const {
  return figure_data_.overall().selection().includes(
             figure_data_.run().record().instances[rows.front().instance]) &&
         rows.front().status != core::Status::invalid_query &&
         std::ranges::all_of(figure_data_.aggregates(), [&](const store::Aggregate& one) {
           return !one.is_comparable || store::has_passed(rows[one.variant]);
         });
}

}  // namespace starbench::views
