#include "harness/compare/samples.hpp"

#include <algorithm>
#include <limits>

namespace starbench {
namespace {

Sample sample_of(const Row& row, std::uint32_t map) {
  Sample sample{{map, row.ends}, row.instance,   row.query, row.status,
                row.ok,          row.round_trip, row.cost,  row.expanded};
  sample.fastest = sample.slowest = static_cast<float>(row.time_ns.value_or(0));
  for (const std::int64_t time : row.times_ns) {
    sample.fastest = std::min(sample.fastest, static_cast<float>(time));
    sample.slowest = std::max(sample.slowest, static_cast<float>(time));
  }
  return sample;
}

/// No usable path is worse than any long one.
double severity_of(const Row& row) {
  if (!row.cost || row.optimal_cost.value_or(0) == 0) return std::numeric_limits<double>::infinity();
  return *row.cost / *row.optimal_cost;
}

}  // namespace

std::map<std::string, VariantSamples> read_samples(const StoredRun& run, const MapNumbers& maps) {
  const RunRecord& record = run.record();
  std::vector<std::uint32_t> map_of_instance;
  map_of_instance.reserve(record.instances.size());
  for (const auto& instance : record.instances) map_of_instance.push_back(maps.at(instance.map_hash));

  std::vector<VariantSamples> by_variant(record.variants.size());
  run.for_each_row([&](const Row& row) {
    VariantSamples& samples = by_variant[row.variant];
    samples.rows.push_back(sample_of(row, map_of_instance[row.instance]));
    if (row.ok) return;
    ++samples.failures;
    const std::string cause = row.cause.empty() ? "" : " (likely cause: " + row.cause + ")";
    keep_worst(samples.worst_failures, {samples.rows.back(), row.reason + cause, severity_of(row)});
  });

  std::map<std::string, VariantSamples> by_name;
  for (std::uint32_t variant = 0; variant < by_variant.size(); ++variant) {
    VariantSamples& samples = by_name[record.variants[variant].name] = std::move(by_variant[variant]);
    samples.run = &record;
    samples.variant = variant;
    std::ranges::stable_sort(samples.rows, {}, &Sample::key);
  }
  return by_name;
}

}  // namespace starbench
