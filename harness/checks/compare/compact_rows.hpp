#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/store/statistics/tally.hpp"
#include "harness/store/stored_run.hpp"

namespace starbench::checks {

/// What a comparison needs of a row, small enough to hold millions.
struct CompactRow {
  /// What matches rows between runs.
  struct Key {
    std::uint32_t map = 0;
    Query ends;
    /// Of a map that changes: 64 bits of `Row::map_state`.
    std::uint64_t state = 0;
    friend auto operator<=>(const Key&, const Key&) = default;
  };

  Key key;
  std::uint32_t instance = 0;
  std::uint32_t query = 0;
  /// In VariantRows::values.
  std::uint32_t index = 0;
  core::Status status = core::Status::optimal;
  bool ok = true;
  bool repeated = false;
  /// Whether `fastest` and `slowest` are round trips.
  bool is_round_trip = false;
  /// A bit for each declared metric.
  std::uint16_t measured = 0;
  std::uint16_t above_zero = 0;
  static_assert(core::declared_metrics.size() <= 16);
  // In nanoseconds, and 0 if there is none. Over the repetitions: the least and the most time, with any
  // update time, and the median round trip.
  float fastest = 0;
  float slowest = 0;
  float round_trip = 0;
  /// NaN if it has none.
  double cost = 0;
};

/// One variant's rows in one run.
struct VariantRows {
  struct Failure {
    CompactRow sample;
    std::string reason;
    /// Empty unless the run's summary gives it too.
    std::string likely_cause;
    double severity = 0;
  };

  const store::RunRecord* run = nullptr;
  std::uint32_t variant = 0;
  /// Those that it was asked, sorted by key and then in the order of the run.
  std::vector<CompactRow> rows;
  /// Of each gated metric, in the order of the run. NaN where a row lacks it.
  std::map<std::string, std::vector<double>> values;
  /// The names of all that any of its rows has.
  std::set<std::string> metrics;
  /// By the map's number.
  std::map<std::uint32_t, std::uint64_t> working_bytes;
  store::Tally tally;
  double seconds = 0;
  std::vector<Failure> worst_failures;
};

inline constexpr std::size_t most_examples = 3;

/// Adds `item` to `worst`, which keeps the few with the greatest `severity`, and the earliest among equals.
template <class Item>
void keep_worst(std::vector<Item>& worst, Item item) {
  auto place = worst.end();
  while (place != worst.begin() && (place - 1)->severity < item.severity) --place;
  if (place - worst.begin() == most_examples) return;
  worst.insert(place, std::move(item));
  if (worst.size() > most_examples) worst.pop_back();
}

/// A number for each map hash of either run.
using MapNumbers = std::map<std::string, std::uint32_t>;

/// By variant name.
std::map<std::string, VariantRows> read_rows(const store::StoredRun& run, const MapNumbers& maps,
                                             const std::vector<std::string>& gated_metrics);

}  // namespace starbench::checks
