#pragma once

#include "harness/checks/diagnosis/cause_finder.hpp"

namespace starbench::checks {

/// A map, and queries that a variant must pass on it.
struct Retest {
  core::Geometry::LoadSpace load;
  std::vector<Query> queries;
};

/// One for each map of the suite that the variant applies to.
std::vector<Retest> retests_of(const core::Experiment& experiment, std::size_t variant);

/// Other rules, under which a variant's failures vanish.
struct Advice {
  std::vector<core::SuiteKey> keys;
  /// Of the retests' queries, how many it was asked under those rules, and passed.
  std::uint64_t passed = 0;
  std::uint64_t queries = 0;
  /// Where one path failed and is optimal under them, what it costs there.
  std::optional<double> path_cost;
};

/// Looks for rules that the variant has been shown to follow, and under which it passes `failures` and
/// `retests`. A planner may read the rules from the map message, so it is really asked again: on the
/// failures and then the retests, for a few seconds at most.
std::optional<Advice> find_advice(const core::PlannedVariant& variant, const Registry& registry,
                                  CauseFinder& finder, std::span<const Transcript> failures,
                                  std::span<const Retest> retests);

/// For a terminal, with the lines to paste.
std::string advice_text(const Advice& advice, const core::Experiment& experiment, std::size_t variant);

}  // namespace starbench::checks
