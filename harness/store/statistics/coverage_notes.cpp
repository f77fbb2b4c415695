#include "harness/store/statistics/coverage_notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/support/text.hpp"

namespace starbench::store {
namespace {

constexpr std::size_t most_variants_named = 12;

/// By variant, over all scopes.
template <class Count>
std::vector<std::uint64_t> summed(const Breakdown& breakdown, Count count) {
  std::vector<std::uint64_t> totals(breakdown.selection().variants.size());
  for (const Scope& scope : breakdown.scopes()) {
    for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += count(scope.aggregates[i]);
  }
  return totals;
}

std::uint64_t valid_queries_in(const Breakdown& breakdown) {
  return summed(breakdown, [](const Aggregate& one) { return one.tally.valid_queries(); }).front();
}

void note_list(Notes& notes, std::string_view opening, Notes parts) {
  if (parts.size() > most_variants_named + 1) {
    parts[most_variants_named] = fmt::format("and {} more", parts.size() - most_variants_named);
    parts.resize(most_variants_named + 1);
  }
  if (!parts.empty()) notes.push_back(fmt::format("{}: {}.", opening, fmt::join(parts, ", ")));
}

std::string work_text(const Totals& totals) {
  Notes parts;
  if (const auto time = totals[core::time_metric].mean()) parts.push_back(duration_text(*time));
  if (const auto count = totals[core::expanded_metric].mean()) {
    parts.push_back(amount_text(*count, core::Metric::Unit::count) + " expansions");
  }
  return parts.empty() ? "no search" : fmt::format("{}", fmt::join(parts, " and "));
}

/// A variant with no means, beside the first that has them, on the queries that both passed.
std::string outsider_text(const Breakdown& breakdown, const Scope& scope, std::size_t slot) {
  std::string text =
      fmt::format("{} passed {} of {}, too few of the same to share in the means.", breakdown.name_at(slot),
                  with_commas(scope.aggregates[slot].tally.passed()), with_commas(scope.valid_queries()));
  const auto rival = static_cast<std::size_t>(
      std::ranges::find(scope.aggregates, true, &Aggregate::is_comparable) - scope.aggregates.begin());
  if (rival == scope.aggregates.size()) return text;
  Cohorts::Variants both(scope.aggregates.size());
  both[slot] = both[rival] = true;
  const std::uint64_t queries = scope.cohorts.queries(both);
  if (queries == 0) return text;
  return fmt::format("{} On the {} that {} also passed, it averaged {}, against {}.", text,
                     with_commas(queries), breakdown.name_at(rival),
                     work_text(scope.cohorts.totals(both, slot)),
                     work_text(scope.cohorts.totals(both, rival)));
}

}  // namespace

void note_counts(Notes& notes, const Breakdown& breakdown, std::string_view opening,
                 const std::function<std::uint64_t(const Aggregate&)>& count) {
  const std::vector<std::uint64_t> totals = summed(breakdown, count);
  Notes parts;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    if (totals[i] > 0) parts.push_back(with_commas(totals[i]) + " for " + breakdown.name_at(i));
  }
  if (parts.size() > 1 && std::ranges::min(totals) == std::ranges::max(totals)) {
    parts = {with_commas(totals.front()) + " for each variant"};
  }
  note_list(notes, opening, std::move(parts));
}

void note_means(Notes& notes, const Breakdown& breakdown) {
  const bool is_whole = breakdown.by() == Breakdown::By::variant;
  std::uint64_t shared = 0;
  for (const Scope& scope : breakdown.scopes()) shared += scope.shared_queries;
  if (const std::uint64_t all = valid_queries_in(breakdown); shared > 0 && shared < all) {
    notes.push_back(
        fmt::format("Means are over {} of the {} queries: those{} that every variant with a mean passed.",
                    with_commas(shared), with_commas(all), is_whole ? "" : ", in each part of the table,"));
  }
  const auto left_out = [](const Aggregate& one) { return one.is_comparable ? 0 : one.tally.passed(); };
  const std::vector<std::uint64_t> totals = summed(breakdown, left_out);
  if (is_whole && std::ranges::count_if(totals, [](std::uint64_t count) { return count > 0; }) <= 4) {
    for (std::size_t slot = 0; slot < totals.size(); ++slot) {
      if (totals[slot] > 0) notes.push_back(outsider_text(breakdown, breakdown.scopes().front(), slot));
    }
  } else {
    note_counts(notes, breakdown, "Passed, but too few of the same queries to share in the means", left_out);
  }
  if (std::ranges::any_of(breakdown.scopes(),
                          [](const Scope& scope) { return scope.distance_units.size() > 1; })) {
    notes.emplace_back("Distances in different units have no mean; choose a group or a map.");
  }
  if (std::string warning = breakdown.metrics().warning(); !warning.empty())
    notes.push_back(std::move(warning));
}

void note_gaps(Notes& notes, const Breakdown& breakdown, core::MetricId id) {
  note_counts(notes, breakdown,
              fmt::format("Queries with no {} to put in its mean", breakdown.metrics()[id].name),
              [id](const Aggregate& one) {
                const std::uint64_t count = one.shared[id].count;
                return count == 0 ? 0 : std::max(one.shared[core::time_metric].count, count) - count;
              });
}

void note_pairs(Notes& notes, const Breakdown& breakdown, core::MetricId id, std::string_view what) {
  const std::uint64_t all = valid_queries_in(breakdown);
  const auto pairs =
      summed(breakdown, [id](const Aggregate& one) { return one.ratio(id).counts().in_mean(); });
  Notes parts;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (i == breakdown.baseline_slot() || pairs[i] == 0 || pairs[i] == all) continue;
    parts.push_back(
        fmt::format("{} of {} for {}", with_commas(pairs[i]), with_commas(all), breakdown.name_at(i)));
  }
  note_list(notes, fmt::format("Queries in the {} (those that both variants passed, with no 0)", what),
            std::move(parts));
}

std::string interval_note(const Breakdown& breakdown) {
  using By = Breakdown::By;
  if (breakdown.by() == By::map)
    return "Each interval is Student's t over one map's queries, and holds for that map only.";
  if (breakdown.by() != By::variant) {
    return fmt::format(
        "Intervals are Student's t over a {}'s maps. On one map they are over its queries, and hold for that "
        "map only.",
        breakdown.by() == By::group ? "group" : "bucket");
  }
  const std::size_t maps = breakdown.scopes().front().map_hashes.size();
  return maps < 2 ? "Intervals are Student's t over the queries, and hold for this one map only."
                  : fmt::format("Intervals are Student's t over the {}.", counted(maps, "map"));
}

void note_intervals(Notes& notes, const Breakdown& breakdown, core::MetricId id) {
  const std::size_t maps =
      breakdown.by() == Breakdown::By::variant ? breakdown.scopes().front().map_hashes.size() : 0;
  std::string note = interval_note(breakdown);
  if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
  if (id == speed_metric && breakdown.ranking_time() == speed_metric && maps < 2)
    notes.emplace_back("One map that changes gives one ratio of total times, and so no interval.");
  Notes parts;
  for (std::size_t i = 0; maps > 1 && i < breakdown.selection().variants.size(); ++i) {
    const std::size_t own = breakdown.scopes().front().aggregates[i].ratio(id).maps();
    if (i == breakdown.baseline_slot() || own == 0 || own == maps) continue;
    parts.push_back(fmt::format("{} for {}{}", own, breakdown.name_at(i),
                                own == 1 ? " (so it holds for that map only)" : ""));
  }
  note_list(notes,
            fmt::format("Maps in the interval of {}",
                        id == speed_metric ? "the speed-up" : breakdown.metrics()[id].name),
            std::move(parts));
}

void note_unasked(Notes& notes, const Breakdown& breakdown) {
  note_counts(notes, breakdown, "Not run, once the planner had been given up on",
              [](const Aggregate& one) { return one.tally.count(core::Status::not_run) - one.never_asked; });
  note_counts(notes, breakdown, "Not run, since none of the merged runs asked it",
              [](const Aggregate& one) { return one.never_asked; });
  note_counts(notes, breakdown, "Skipped, where the variant does not apply",
              [](const Aggregate& one) { return one.tally.count(core::Status::skipped); });
}

void note_legal(Notes& notes, const Breakdown& breakdown) {
  note_counts(notes, breakdown,
              "Legal paths with no known optimum (their cost is held against the best with moves: 8, so a "
              "ratio may be below 1)",
              [](const Aggregate& one) { return one.tally.count(core::Status::legal); });
}

void note_round_trips(Notes& notes, const Breakdown& breakdown) {
  note_counts(notes, breakdown, "Times that are the round trip, since the planner gave no time_ns",
              [](const Aggregate& one) { return one.tally.untimed(); });
  note_counts(notes, breakdown,
              "Times that are the round trip, since the planner's own time_ns cannot be right",
              [](const Aggregate& one) { return one.tally.disbelieved; });
}

bool is_interpreted(const Breakdown& breakdown, std::size_t slot) {
  const Settings& settings = breakdown.record().variants[breakdown.selection().variants[slot]].settings;
  const auto is_typed = [&](std::string_view component, std::string_view key) {
    const auto chosen = settings.values().find(component);
    return settings.has(key) && chosen != settings.values().end() && to_text(chosen->second) == "formula";
  };
  return is_typed("heuristic", "h") || is_typed("priority", "f");
}

void note_formulas(Notes& notes, const Breakdown& breakdown) {
  std::vector<std::string_view> names;
  for (std::size_t slot = 0; slot < breakdown.selection().variants.size(); ++slot) {
    if (is_interpreted(breakdown, slot)) names.push_back(breakdown.name_at(slot));
  }
  if (!names.empty())
    notes.push_back(fmt::format("Times include interpreting a formula for {}.", fmt::join(names, "; ")));
}

std::string amount_text(double value, core::Metric::Unit unit) {
  const double size = std::abs(value);
  const std::string sign = value < 0 ? "-" : "";
  if (unit == core::Metric::Unit::nanoseconds) return sign + duration_text(size);
  if (size >= 99.95 && size < 1e15) return sign + with_commas(std::llround(size));
  return unit == core::Metric::Unit::count && size < 100 ? fmt::format("{:.1f}", value)
                                                         : fmt::format("{:.4g}", value);
}

std::string unit_text(const Breakdown& breakdown, core::MetricId id) {
  const core::Metric::Unit unit = breakdown.metrics()[id].unit;
  if (unit != core::Metric::Unit::distance) return unit == core::Metric::Unit::radians ? "rad" : "";
  std::set<std::string> units;
  for (const Scope& scope : breakdown.scopes())
    units.insert(scope.distance_units.begin(), scope.distance_units.end());
  return fmt::format("{}", fmt::join(units, " or "));
}

}  // namespace starbench::store
