#include "harness/store/statistics/breakdown.hpp"

namespace starbench::store {
namespace {

void count_resolution(Aggregate& aggregate, const core::ResolvedVariant& resolved) {
  if (resolved.is_skipped()) return;
  aggregate.guarantee.factor = std::max(aggregate.guarantee.factor, resolved.guarantee.factor);
  if (!resolved.settings.has("open_list")) return;
  const std::string& name = resolved.settings.text("open_list");
  if (std::ranges::count(aggregate.open_lists, name) == 0) aggregate.open_lists.push_back(name);
}

void count_preparations(Aggregate& aggregate, const Scope& scope, const Preparations& preparations) {
  aggregate.preprocessing_ns = aggregate.preprocessing_bytes = aggregate.working_bytes = {};
  for (const std::string& hash : scope.map_hashes) {
    const auto found = preparations.by_map().find(hash);
    if (found == preparations.by_map().end()) continue;
    const core::Preparation& preparation = found->second[aggregate.variant];
    aggregate.preprocessing_ns.add(preparation.time_ns);
    aggregate.preprocessing_bytes.add(preparation.bytes);
    aggregate.working_bytes.add(preparation.working_bytes);
  }
}

}  // namespace

const PairedRatio& Aggregate::ratio(core::MetricId id) const {
  static const PairedRatio none;
  return id < ratios.size() ? ratios[id] : none;
}

std::optional<double> Aggregate::speed_up() const {
  const std::optional<double> time = ratio(speed_metric).mean();
  return time ? std::optional(1 / *time) : std::nullopt;
}

std::optional<Interval> Aggregate::speed_up_interval() const {
  const std::optional<Interval> range = ratio(speed_metric).interval();
  return range ? std::optional(Interval{1 / range->high, 1 / range->low}) : std::nullopt;
}

Breakdown::Breakdown(const RunRecord& record, Selection selection, By by, Ratios ratios)
    : record_(&record),
      selection_(std::move(selection)),
      by_(by),
      ratios_(ratios),
      passed_(selection_.variants.size()),
      values_(selection_.variants.size()) {
  if (selection_.baseline) {
    baseline_ = std::ranges::find(selection_.variants, *selection_.baseline) - selection_.variants.begin();
  }
  if (by == By::variant) scope_of({});
}

std::size_t Breakdown::scope_of(const RunRecord::InstanceRecord& instance) {
  Scope scope{.group = by_ == By::group || by_ == By::map ? instance.group : "",
              .map = by_ == By::map ? instance.map_name : "",
              .bucket = bucket_};
  const auto [entry, is_new] =
      scope_indexes_.try_emplace({scope.group, scope.map, scope.bucket}, scopes_.size());
  if (is_new) {
    for (const std::uint32_t variant : selection_.variants) scope.aggregates.push_back({.variant = variant});
    scopes_.push_back(std::move(scope));
  }
  return entry->second;
}

void Breakdown::enter_scope(std::uint32_t number) {
  const RunRecord::InstanceRecord& instance = record_->instances[number];
  scope_.reset();
  if (!selection_.includes(instance)) return;
  Scope& scope = scopes_[scope_.emplace(scope_of(instance))];
  map_number_ = map_numbers_.try_emplace(instance.map_hash, map_numbers_.size()).first->second;
  scope.instances.insert(number);
  scope.map_hashes.insert(instance.map_hash);
  if (instance.geometry && !instance.geometry->measures().empty()) {
    scope.distance_units.emplace(instance.geometry->distance_unit());
  }
  for (Aggregate& aggregate : scope.aggregates)
    count_resolution(aggregate, instance.variants[aggregate.variant]);
}

void Breakdown::add_query(std::span<const core::Row> rows) {
  ++queries_;
  const RunRecord::InstanceRecord& instance = record_->instances.at(rows.front().instance);
  const std::optional<std::int32_t> bucket = by_ == By::bucket ? rows.front().bucket : std::nullopt;
  if (std::exchange(bucket_, bucket) != bucket || instance_ != rows.front().instance)
    enter_scope(rows.front().instance);
  instance_ = rows.front().instance;
  if (!scope_) return;
  Scope& scope = scopes_[*scope_];
  for (std::size_t slot = 0; slot < values_.size(); ++slot) {
    const core::Row& row = rows[selection_.variants[slot]];
    scope.aggregates[slot].tally.add(row);
    if (row.status == core::Status::not_run && !instance.was_asked(row.variant))
      ++scope.aggregates[slot].never_asked;
    passed_[slot] = has_passed(row);
    metrics_.read(row, values_[slot]);
    for (core::MetricId id = 0; id < values_[slot].size(); ++id) {
      if (MetricList::is_named(id) && !std::isnan(values_[slot][id])) named_metrics_.insert(id);
    }
  }
  scope.cohorts.add(passed_, values_);
  if (!selection_.baseline && baseline_ != 0) choose_baseline();
  if (ratios_ != Ratios::none && passed_[baseline_slot()]) add_ratios(scope, rows);
}

/// A variant that passes for the first time takes over from any later one. It has no earlier pairs to lose.
void Breakdown::choose_baseline() {
  const auto first =
      static_cast<std::size_t>(std::find(passed_.begin(), passed_.end(), true) - passed_.begin());
  if (first >= baseline_.value_or(passed_.size())) return;
  baseline_ = first;
  for (Scope& scope : scopes_) {
    for (Aggregate& aggregate : scope.aggregates) aggregate.ratios.clear();
  }
}

void Breakdown::add_ratios(Scope& scope, std::span<const core::Row> rows) {
  const auto value_at = [&](std::size_t slot, core::MetricId id) {
    return compared_value(rows[selection_.variants[slot]], id, values_[slot][id]);
  };
  const bool all = ratios_ == Ratios::all;
  for (std::size_t slot = 0; slot < values_.size(); ++slot) {
    if (!passed_[slot]) continue;
    const core::MetricId end =
        all ? std::min(values_[slot].size(), values_[baseline_slot()].size()) : speed_metric + 1;
    std::vector<PairedRatio>& ratios = scope.aggregates[slot].ratios;
    if (ratios.size() < end) ratios.resize(end);
    for (core::MetricId id = all ? 0 : speed_metric; id < end; ++id) {
      const double value = value_at(slot, id);
      const double baseline = value_at(baseline_slot(), id);
      if (std::isnan(value) || std::isnan(baseline)) continue;
      ratios[id].add(map_number_, value, baseline, is_pooled(rows[selection_.variants[slot]], id));
    }
  }
}

void Breakdown::finish(const Preparations& preparations) {
  for (Scope& scope : scopes_) finish(scope, preparations);
  if (by_ == By::bucket)
    std::ranges::sort(scopes_, {}, [](const Scope& scope) { return std::pair(!scope.bucket, scope.bucket); });
}

void Breakdown::finish(Scope& scope, const Preparations& preparations) const {
  std::vector<std::uint64_t> passed;
  passed.reserve(scope.aggregates.size());
  for (const Aggregate& aggregate : scope.aggregates) passed.push_back(aggregate.tally.passed());
  const Cohorts::Variants comparable = scope.cohorts.comparable(passed);
  scope.shared_queries = std::ranges::count(comparable, true) > 0 ? scope.cohorts.queries(comparable) : 0;
  for (std::size_t slot = 0; slot < scope.aggregates.size(); ++slot) {
    Aggregate& aggregate = scope.aggregates[slot];
    aggregate.is_comparable = comparable[slot];
    aggregate.shared = comparable[slot] ? scope.cohorts.totals(comparable, slot) : Totals();
    for (core::MetricId id = 0; scope.distance_units.size() > 1 && id < metrics_.size(); ++id) {
      if (metrics_[id].unit == core::Metric::Unit::distance) aggregate.shared.forget(id);
    }
    count_preparations(aggregate, scope, preparations);
  }
}

void Breakdown::compare_with(std::uint32_t baseline, const AllPairs& pairs) {
  selection_.baseline = baseline;
  baseline_ = std::ranges::find(selection_.variants, baseline) - selection_.variants.begin();
  for (Scope& scope : scopes_) {
    for (Aggregate& aggregate : scope.aggregates) aggregate.ratios.assign(core::declared_metrics.size(), {});
    for (const std::uint32_t instance : scope.instances) {
      const std::uint32_t map = map_numbers_.at(record_->instances[instance].map_hash);
      for (Aggregate& aggregate : scope.aggregates) {
        for (const core::MetricId id : AllPairs::metrics)
          aggregate.ratios[id].add(map, pairs.sums(instance, id, baseline, aggregate.variant));
      }
    }
  }
}

std::vector<core::MetricId> Breakdown::variants_metrics() const {
  std::vector<core::MetricId> ids(named_metrics_.begin(), named_metrics_.end());
  std::erase(ids, core::changed_cells_metric);
  return ids;
}

Breakdown Breakdown::part(std::size_t scope) const {
  Breakdown one(*record_, selection_, By::variant, ratios_);
  if (by_ == By::group || by_ == By::map) one.selection_.groups = {scopes_[scope].group};
  one.scopes_ = {scopes_[scope]};
  one.metrics_ = metrics_;
  one.named_metrics_ = named_metrics_;
  one.baseline_ = baseline_;
  one.queries_ = queries_;
  return one;
}

}  // namespace starbench::store
