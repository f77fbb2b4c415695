#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/store/statistics/breakdown.hpp"

// Sentences on what a breakdown's numbers rest on, for the summary, tables and figures alike. They hold
// users' text, not yet escaped.

namespace starbench::store {

using Notes = std::vector<std::string>;

inline constexpr std::string_view total_time_note =
    "Time is without the updates. On a map that changes, speed-up is the ratio of the total times, with "
    "them.";

/// Adds `opening: 3 for a, 1 for b.`, unless every variant's count is 0.
void note_counts(Notes& notes, const Breakdown& breakdown, std::string_view opening,
                 const std::function<std::uint64_t(const Aggregate&)>& count);

/// Which queries are in the means, unless that is all, and how the variants with no means did.
void note_means(Notes& notes, const Breakdown& breakdown);
/// Where a variant measured the metric on only some of those queries.
void note_gaps(Notes& notes, const Breakdown& breakdown, core::MetricId id);
/// How many queries each variant's ratio rests on, unless that is all. `what` names the ratio.
void note_pairs(Notes& notes, const Breakdown& breakdown, core::MetricId id, std::string_view what);
/// What the sample of an interval is.
std::string interval_note(const Breakdown& breakdown);
/// That, and where the metric's intervals rest on fewer maps.
void note_intervals(Notes& notes, const Breakdown& breakdown, core::MetricId id);
/// The `not-run` and `skipped` rows.
void note_unasked(Notes& notes, const Breakdown& breakdown);
/// The `legal` rows.
void note_legal(Notes& notes, const Breakdown& breakdown);
/// The times that are round trips, and why.
void note_round_trips(Notes& notes, const Breakdown& breakdown);
/// Whether the variant's heuristic or priority was typed as a formula, so that its time includes interpreting
/// it.
bool is_interpreted(const Breakdown& breakdown, std::size_t slot);
/// The variants of which that is so.
void note_formulas(Notes& notes, const Breakdown& breakdown);

/// A mean, with its unit unless that depends on the instance.
std::string amount_text(double value, core::Metric::Unit unit);
/// What to put in brackets after a metric's title, if anything. Times choose their own.
std::string unit_text(const Breakdown& breakdown, core::MetricId id);

}  // namespace starbench::store
