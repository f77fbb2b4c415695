#include "harness/checks/compare/compact_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "harness/store/statistics/summary.hpp"

namespace starbench::checks {
namespace {

CompactRow compact(const core::Row& row, std::uint32_t map, std::size_t index) {
  CompactRow sample{
      .key = {map, row.ends, row.map_state.empty() ? 0 : std::hash<std::string>()(row.map_state)},
      .instance = row.instance,
      .query = row.query,
      .index = static_cast<std::uint32_t>(index),
      .status = row.status,
      .ok = row.ok,
      .repeated = row.times_ns.size() > 1,
      .is_round_trip = row.round_trip,
      .cost = row.cost.value_or(NAN)};
  for (core::MetricId id = 0; id < core::declared_metrics.size(); ++id) {
    if (row.measured(id)) sample.measured |= 1U << id;
    if (row.measured(id) > 0) sample.above_zero |= 1U << id;
  }
  // Format 1 has a round trip only where it is the time.
  sample.round_trip = static_cast<float>((row.round_trip ? row.time_ns : row.round_trip_ns).value_or(0));
  sample.fastest = sample.slowest = static_cast<float>(row.time_ns.value_or(0));
  for (const std::int64_t time : row.times_ns) {
    sample.fastest = std::min(sample.fastest, static_cast<float>(time));
    sample.slowest = std::max(sample.slowest, static_cast<float>(time));
  }
  // A map's changes are part of what its queries cost.
  const auto update = static_cast<float>(row.measured(core::update_metric).value_or(0));
  sample.fastest += update;
  sample.slowest += update;
  if (sample.round_trip > 0) sample.round_trip += update;
  return sample;
}

/// Giving no usable path is worse than giving any long one.
double severity_of(const core::Row& row) {
  if (!row.cost || row.optimal_cost.value_or(0) == 0) return std::numeric_limits<double>::infinity();
  return *row.cost / *row.optimal_cost;
}

void add_sample(VariantRows& samples, const core::Row& row, std::uint32_t map) {
  const CompactRow& sample = samples.rows.emplace_back(compact(row, map, samples.rows.size()));
  for (auto& [name, values] : samples.values) values.push_back(row.measured(name).value_or(NAN));
  const bool is_as_before = sample.index > 0 && samples.rows[sample.index - 1].measured == sample.measured;
  for (core::MetricId id = 0; !is_as_before && id < core::declared_metrics.size(); ++id) {
    if (row.measured(id)) samples.metrics.insert(std::string(core::declared_metrics[id].name));
  }
  for (const auto& [name, value] : row.measurements.own()) {
    if (samples.metrics.size() < store::MetricList::most_own || samples.values.contains(name))
      samples.metrics.insert(name);
  }
  samples.seconds += static_cast<double>(row.time_ns.value_or(0)) / 1e9;
  if (row.ok) return;
  const std::string cause = store::proved_causes(row).empty() ? "" : row.cause;
  keep_worst(samples.worst_failures, {sample, row.reason, cause, severity_of(row)});
}

}  // namespace

std::map<std::string, VariantRows> read_rows(const store::StoredRun& run, const MapNumbers& maps,
                                             const std::vector<std::string>& gated_metrics) {
  const store::RunRecord& record = run.record();
  std::vector<std::uint32_t> map_of_instance;
  map_of_instance.reserve(record.instances.size());
  for (const auto& instance : record.instances) map_of_instance.push_back(maps.at(instance.map_hash));

  std::vector<VariantRows> by_variant(record.variants.size());
  for (VariantRows& samples : by_variant) {
    for (const std::string& name : gated_metrics) samples.values.try_emplace(name);
  }
  store::Summariser summariser(record);
  run.for_each_query([&](std::span<const core::Row> rows, std::string_view) {
    summariser.add_query(rows);
    for (const core::Row& row : rows) {
      if (!is_unasked(row.status)) add_sample(by_variant[row.variant], row, map_of_instance[row.instance]);
    }
  });
  const store::Preparations preparations = run.preparations();
  const store::Summary summary = summariser.summary({});

  std::map<std::string, VariantRows> by_name;
  for (std::uint32_t variant = 0; variant < by_variant.size(); ++variant) {
    VariantRows& samples = by_name[record.variants[variant].name] = std::move(by_variant[variant]);
    samples.run = &record;
    samples.variant = variant;
    samples.tally = summary.variants[variant].overall.tally;
    for (const auto& [hash, prepared] : preparations.by_map()) {
      const std::optional<std::uint64_t> bytes = prepared[variant].working_bytes;
      if (bytes && maps.contains(hash)) samples.working_bytes[maps.at(hash)] = *bytes;
    }
    std::ranges::sort(samples.rows, {},
                      [](const CompactRow& sample) { return std::tie(sample.key, sample.index); });
  }
  return by_name;
}

}  // namespace starbench::checks
