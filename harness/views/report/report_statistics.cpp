#include "harness/views/report/report_statistics.hpp"

#include <algorithm>

namespace starbench::views {
namespace {

constexpr store::Breakdown::Ratios no_ratios = store::Breakdown::Ratios::none;

/// The chosen one, and as many of the others as a page could hold the comparisons of.
std::vector<std::uint32_t> possible_baselines(const store::RunRecord& record,
                                              std::optional<std::uint32_t> chosen) {
  constexpr std::size_t most_comparisons = 300'000;
  std::vector<std::uint32_t> variants = Selection::whole(record).variants;
  std::stable_partition(variants.begin(), variants.end(),
                        [chosen](std::uint32_t variant) { return variant == chosen; });
  const std::size_t most = most_comparisons / ((record.instances.size() + 1) * variants.size());
  variants.resize(std::min(variants.size(), std::clamp<std::size_t>(most, 2, 64)));
  return variants;
}

}  // namespace

ReportStatistics::ReportStatistics(const store::StoredRun& run, std::optional<std::uint32_t> baseline)
    : figure_data_(run, Selection::whole(run.record()), std::nullopt, no_ratios),
      by_map_(run.record(), Selection::whole(run.record()), store::Breakdown::By::map, no_ratios),
      pairs_(run.record(), possible_baselines(run.record(), baseline)),
      gallery_(run),
      summary_(read_rows()),
      baselines_(pairs_.baselines()) {
  const auto first = std::ranges::find(
      baselines_, baseline.value_or(static_cast<std::uint32_t>(summary_.whole.baseline_slot())));
  if (first != baselines_.end()) std::rotate(baselines_.begin(), first, first + 1);
  compare_with(baselines_.front());
}

store::Summary ReportStatistics::read_rows() {
  store::Summariser summariser(run().record(), no_ratios);
  run().for_each_query([&](std::span<const core::Row> rows, std::string_view) {
    summariser.add_query(rows);
    figure_data_.add_query(rows);
    by_map_.add_query(rows);
    pairs_.add_query(rows);
    gallery_.add_query(rows);
  });
  const store::Preparations preparations = run().preparations();
  figure_data_.finish(preparations);
  by_map_.finish(preparations);
  return summariser.summary(preparations);
}

void ReportStatistics::compare_with(std::uint32_t baseline) {
  for (store::Breakdown* level : {&summary_.whole, &summary_.by_group, &by_map_})
    level->compare_with(baseline, pairs_);
}

}  // namespace starbench::views
