#include "harness/store/statistics/break_even.hpp"

#include <fmt/format.h>

#include "harness/support/text.hpp"

namespace starbench::store {
namespace {

/// Such as `1 in 12.5`.
std::string one_in_text(double rate) {
  return rate > 0.01 ? fmt::format("1 in {:.3g}", 1 / rate) : "1 in " + with_commas(std::llround(1 / rate));
}

std::string break_even_text(const std::string& name, const std::string& rival, std::optional<double> rate) {
  if (!rate)
    return fmt::format("Against {}, the preprocessing of {} pays even with a change before every query.",
                       rival, name);
  if (*rate == 0)
    return fmt::format("Against {}, the preprocessing of {} pays at no rate of change.", rival, name);
  return fmt::format("Against {}, the preprocessing of {} stops paying once over {} queries follow a change.",
                     rival, name, one_in_text(*rate));
}

}  // namespace

std::optional<ChangeCosts> change_costs(const Aggregate& aggregate) {
  const Measure totals = aggregate.shared[core::total_metric];
  const double updates = aggregate.shared[core::update_metric].total;
  const auto changes = static_cast<double>(aggregate.shared[core::changed_cells_metric].above_zero);
  if (totals.count == 0 || changes == 0) return std::nullopt;
  // The mean of `time_ns` would take in the queries of any maps that do not change.
  const auto queries = static_cast<double>(totals.count);
  return ChangeCosts{.query_ns = (totals.total - updates) / queries,
                     .update_ns = updates / changes,
                     .rate = changes / queries};
}

bool is_lighter_rival(const Aggregate& rival, const Aggregate& variant) {
  return rival.tally.failed == 0 && rival.guarantee.factor <= variant.guarantee.factor &&
         2 * rival.preprocessing_ns.mean().value_or(0) < variant.preprocessing_ns.mean().value_or(0);
}

std::optional<BreakEven> break_even(const Scope& scope, std::size_t slot) {
  const std::optional<ChangeCosts> own = change_costs(scope.aggregates[slot]);
  std::optional<BreakEven> earliest;
  for (std::size_t rival = 0; own && rival < scope.aggregates.size(); ++rival) {
    const std::optional<ChangeCosts> other = change_costs(scope.aggregates[rival]);
    if (!other || !is_lighter_rival(scope.aggregates[rival], scope.aggregates[slot])) continue;
    const double saved = other->query_ns - own->query_ns;
    const double spent = own->update_ns - other->update_ns;
    // With slower queries and quicker updates it starts to pay as changes grow, and never stops.
    if (saved <= 0 && spent < saved) continue;
    const BreakEven found{rival, saved <= 0      ? 0
                                 : saved < spent ? std::optional(saved / spent)
                                                 : std::nullopt};
    if (!earliest || found.rate.value_or(1) < earliest->rate.value_or(1)) earliest = found;
  }
  return earliest;
}

void note_break_evens(Notes& notes, const Breakdown& whole) {
  if (whole.by() != Breakdown::By::variant) return;
  const Scope& scope = whole.scopes().front();
  const auto measured = std::ranges::find_if(
      scope.aggregates, [](const Aggregate& one) { return change_costs(one).has_value(); });
  if (measured == scope.aggregates.end()) return;
  const Measure cells = measured->shared[core::changed_cells_metric];
  const double size = cells.total / static_cast<double>(cells.above_zero);
  notes.push_back(
      fmt::format("{} of {} followed a change, of {}.", with_commas(cells.above_zero),
                  counted(cells.count, "query", "queries"),
                  size == 1 ? "1 cell" : amount_text(size, core::Metric::Unit::count) + " cells on average"));
  for (std::size_t slot = 0; slot < scope.aggregates.size(); ++slot) {
    const std::optional<BreakEven> even = break_even(scope, slot);
    // Plain A* is simply the slower, and has no preprocessing to speak of.
    const bool is_slight = scope.aggregates[slot].preprocessing_ns.mean() < least_notable_preprocessing_ns;
    if (even && !(is_slight && even->rate == 0))
      notes.push_back(break_even_text(whole.name_at(slot), whole.name_at(even->rival), even->rate));
  }
}

}  // namespace starbench::store
