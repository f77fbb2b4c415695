#pragma once

#include "harness/store/statistics/coverage_notes.hpp"

// What preprocessing is worth where maps change. A *rate of change* is the share of queries that follow a
// change. All the changes between two queries count as one, since a variant may take them in together.

namespace starbench::store {

/// Less than this on a map is only a searcher setting itself up.
inline constexpr double least_notable_preprocessing_ns = 1e6;

/// A variant's mean times on the shared queries of maps that change.
struct ChangeCosts {
  double query_ns = 0;
  /// For each query that followed a change.
  double update_ns = 0;
  /// As it was measured.
  double rate = 0;

  /// The mean time a query, if changes like the measured ones came at another rate.
  double total_ns(double other_rate) const { return query_ns + other_rate * update_ns; }
};

/// Absent unless it has means, and met a change.
std::optional<ChangeCosts> change_costs(const Aggregate& aggregate);

/// Whether `rival` could stand in for `variant`: it promises as much, never failed, and needs under half the
/// preprocessing.
bool is_lighter_rival(const Aggregate& rival, const Aggregate& variant);

struct BreakEven {
  /// Its slot in the scope.
  std::size_t rival = 0;
  /// Above this rate the rival's total is lower. It is 0 if the rival's queries are no slower, and absent if
  /// the variant is ahead even with a change before every query.
  std::optional<double> rate;
};

/// Against the lighter rival that overtakes it first. Absent if it has none, or met no change.
std::optional<BreakEven> break_even(const Scope& scope, std::size_t slot);

/// A sentence for each variant of a breakdown by variant that has a break-even, after one on the changes that
/// were measured.
void note_break_evens(Notes& notes, const Breakdown& whole);

}  // namespace starbench::store
