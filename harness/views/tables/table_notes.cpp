#include "harness/views/tables/table_notes.hpp"

#include <fmt/format.h>

#include "harness/store/statistics/break_even.hpp"
#include "harness/support/text.hpp"

namespace starbench::views {

std::vector<std::string> table_notes(const store::Breakdown& breakdown,
                                     const std::vector<ColumnKind>& columns) {
  std::set<core::MetricId> means;
  std::set<core::MetricId> compared;
  std::set<core::MetricId> intervals;
  for (const ColumnKind& column : columns) {
    if (column.shows == ColumnKind::Shows::other) continue;
    (column.shows == ColumnKind::Shows::mean ? means : compared).insert(column.metric);
    if (column.shows == ColumnKind::Shows::interval) intervals.insert(column.metric);
  }
  std::uint64_t queries = 0;
  for (const store::Scope& scope : breakdown.scopes()) queries += scope.valid_queries();
  store::Notes notes{
      fmt::format("{}{}. Expansions, time and other metrics are means per query; a cost ratio is a path's "
                  "cost over the optimum.",
                  counted(queries, "query", "queries"),
                  breakdown.by() == store::Breakdown::By::variant ? "" : " in all")};

  if (!means.empty()) note_means(notes, breakdown);
  for (const core::MetricId id : means) note_gaps(notes, breakdown, id);
  if ((means.contains(core::total_metric) || compared.contains(store::speed_metric)) &&
      breakdown.ranking_time() != core::time_metric)
    notes.emplace_back(store::total_time_note);
  if (means.contains(core::total_metric)) note_break_evens(notes, breakdown);
  if (std::ranges::any_of(columns,
                          [](const ColumnKind& column) { return column.column.key == "break-even"; }))
    notes.emplace_back(
        "The break-even rate is the share of queries that follow a change, above which preprocessing stops "
        "paying.");
  if (!compared.empty()) {
    notes.push_back(
        fmt::format("Comparisons are with {}, as geometric means over the queries that both passed.",
                    breakdown.name_at(breakdown.baseline_slot())));
  }
  for (const core::MetricId id : compared) {
    note_pairs(
        notes, breakdown, id,
        id == store::speed_metric ? "speed-up" : fmt::format("{} ratio", breakdown.metrics()[id].name));
  }
  for (const core::MetricId id : intervals) note_intervals(notes, breakdown, id);
  store::note_counts(notes, breakdown, "Failed queries",
                     [](const store::Aggregate& one) { return one.tally.failed; });
  note_unasked(notes, breakdown);
  note_legal(notes, breakdown);
  note_round_trips(notes, breakdown);
  note_formulas(notes, breakdown);
  store::note_counts(
      notes, breakdown, "Left out of everything, for an end on a blocked cell",
      [](const store::Aggregate& one) { return one.tally.count(core::Status::invalid_query); });
  return notes;
}

}  // namespace starbench::views
