#include "harness/views/figures/figure_data.hpp"

#include <algorithm>
#include <cmath>

namespace starbench::views {
namespace {

constexpr std::size_t most_metrics_kept = 6;

float or_nan(std::optional<double> value) { return static_cast<float>(value.value_or(NAN)); }

}  // namespace

FigureData::FigureData(const store::StoredRun& run, const Selection& selection,
                       std::optional<std::string> metric, store::Breakdown::Ratios ratios)
    : run_(run),
      metric_(std::move(metric)),
      overall_(run.record(), selection, store::Breakdown::By::variant, ratios),
      passed_(selection.variants.size()) {
  keep(core::expanded_metric);
  keep(core::time_metric);
}

FigureData::FigureData(const FigureData& whole, store::Breakdown part)
    : run_(whole.run_),
      overall_(std::move(part)),
      map_states_(whole.map_states_),
      passed_(whole.passed_.size()) {
  for (const auto& entry : whole.values_) keep(entry.first);
  for (const std::uint32_t instance : overall_.scopes().front().instances) {
    const std::span<const Asked> own = whole.queries_on(instance);
    const auto append = [first = own.data() - whole.queries_.data(), count = std::ssize(own)](
                            auto& to, const auto& from) {
      to.insert(to.end(), from.begin() + first, from.begin() + first + count);
    };
    append(queries_, whole.queries_);
    for (std::size_t slot = 0; slot < passed_.size(); ++slot) {
      append(passed_[slot], whole.passed_[slot]);
      for (auto& [id, values] : values_) append(values[slot], whole.values(slot, id));
    }
  }
  find_shared_queries();
}

std::span<const FigureData::Asked> FigureData::queries_on(std::uint32_t instance) const {
  return {std::ranges::lower_bound(queries_, instance, {}, &Asked::instance),
          std::ranges::upper_bound(queries_, instance, {}, &Asked::instance)};
}

void FigureData::keep(core::MetricId id) {
  if (!keeps(id)) values_[id].assign(passed_.size(), std::vector<float>(queries_.size(), NAN));
}

void FigureData::add_query(std::span<const core::Row> rows) {
  overall_.add_query(rows);
  const Selection& selection = overall_.selection();
  const core::Row& first = rows.front();
  if (first.status == core::Status::invalid_query ||
      !selection.includes(run_.record().instances[first.instance]))
    return;
  if (metric_) {
    if (const std::optional<core::MetricId> id = overall_.metrics().find(*metric_)) keep(*id);
  } else {
    for (const core::MetricId id : overall_.named_metrics()) {
      if (values_.size() < most_metrics_kept && id != core::changed_cells_metric) keep(id);
    }
  }
  if (first.map_state != map_states_->back()) map_states_->push_back(first.map_state);
  queries_.push_back({.instance = first.instance,
                      .query = first.query,
                      .ends = first.ends,
                      .length = or_nan(first.optimal_cost),
                      .state = static_cast<std::uint32_t>(map_states_->size() - 1)});
  for (std::size_t slot = 0; slot < passed_.size(); ++slot) {
    const core::Row& row = rows[selection.variants[slot]];
    passed_[slot].push_back(store::has_passed(row));
    for (auto& [id, values] : values_) {
      values[slot].push_back(passed_[slot].back() ? or_nan(overall_.metrics().value(row, id)) : NAN);
    }
  }
}

void FigureData::finish(const store::Preparations& preparations) {
  overall_.finish(preparations);
  find_shared_queries();
}

void FigureData::find_shared_queries() {
  is_shared_.assign(queries_.size(), true);
  for (std::size_t slot = 0; slot < passed_.size(); ++slot) {
    for (std::size_t query = 0; aggregates()[slot].is_comparable && query < queries_.size(); ++query) {
      if (!passed_[slot][query]) is_shared_[query] = false;
    }
  }
}

std::vector<float> FigureData::shared_values(std::size_t slot, core::MetricId id) const {
  std::vector<float> shared = values(slot, id);
  for (std::size_t query = 0; query < shared.size(); ++query) {
    if (!is_shared_[query] || !aggregates()[slot].is_comparable) shared[query] = NAN;
  }
  return shared;
}

}  // namespace starbench::views
