#include "harness/store/statistics/summary.hpp"

#include <cmath>

#include "harness/store/statistics/break_even.hpp"

namespace starbench::store {
namespace {

core::Row without_path(core::Row row) {
  row.path.reset();
  return row;
}

void count_fault(Summary::FileFaults::Fault& fault, const core::Row& row) {
  if (fault.count++ == 0) fault.first = without_path(row);
}

/// A query's mean time, with its share of any updates.
std::optional<double> time_with_updates(const Aggregate& one) {
  Measure times = one.shared[core::time_metric];
  times.total += one.shared[core::update_metric].total;
  return times.mean();
}

std::optional<Summary::PayOff> pay_off_of(const Summary::VariantSummary& variant, const Summary& summary) {
  const double preprocessing = variant.overall.preprocessing_ns.mean().value_or(0);
  const std::optional<double> time = time_with_updates(variant.overall);
  std::optional<Summary::PayOff> longest;
  for (std::size_t i = 0; time && i < summary.variants.size(); ++i) {
    const Summary::VariantSummary& rival = summary.variants[i];
    const double rival_preprocessing = rival.overall.preprocessing_ns.mean().value_or(0);
    const std::optional<double> rival_time = time_with_updates(rival.overall);
    if (!rival_time || !is_lighter_rival(rival.overall, variant.overall)) continue;
    if (*rival_time <= *time) return Summary::PayOff{i};
    const auto queries =
        static_cast<std::uint64_t>(std::ceil((preprocessing - rival_preprocessing) / (*rival_time - *time)));
    if (!longest || queries > longest->queries) longest = {i, queries};
  }
  return longest;
}

}  // namespace

std::uint64_t Summary::failed_rows() const {
  std::uint64_t count = 0;
  for (const VariantSummary& variant : variants) count += variant.overall.tally.failed;
  return count;
}

Summariser::Summariser(const RunRecord& record, Breakdown::Ratios ratios)
    : record_(record),
      summary_{.whole = {record, Selection::whole(record), Breakdown::By::variant, ratios},
               .by_group = {record, Selection::whole(record), Breakdown::By::group, ratios},
               .variants = std::vector<Summary::VariantSummary>(record.variants.size())} {}

void Summariser::add_query(std::span<const core::Row> rows) {
  const core::Row& first = rows.front();
  if (instance_ != first.instance)
    file_ = &summary_.file_faults[record_.instances.at(first.instance).query_file];
  instance_ = first.instance;
  ++summary_.queries;
  ++file_->queries;
  if (first.published_wrong) count_fault(file_->wrong_lengths, first);
  if (first.status == core::Status::invalid_query) count_fault(file_->invalid_queries, first);

  summary_.whole.add_query(rows);
  summary_.by_group.add_query(rows);
  for (const core::Row& row : rows) {
    if (!row.ok) summary_.variants[row.variant].failures[row.status].add(row);
  }
}

Summary Summariser::summary(const Preparations& preparations) const {
  Summary summary = summary_;
  summary.whole.finish(preparations);
  summary.by_group.finish(preparations);
  const Scope& whole = summary.whole.scopes().front();
  summary.maps = whole.map_hashes.size();
  std::erase_if(summary.file_faults, [](const auto& file) {
    return file.second.wrong_lengths.count + file.second.invalid_queries.count == 0;
  });
  for (std::size_t i = 0; i < summary.variants.size(); ++i) summary.variants[i].overall = whole.aggregates[i];
  for (Summary::VariantSummary& variant : summary.variants) variant.pay_off = pay_off_of(variant, summary);
  return summary;
}

}  // namespace starbench::store
