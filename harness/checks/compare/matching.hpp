#pragma once

#include "harness/checks/compare/compact_rows.hpp"
#include "harness/checks/compare/comparison.hpp"

namespace starbench::checks {

/// One query in both runs.
struct RowPair {
  const CompactRow* base;
  const CompactRow* fresh;
  double severity = 0;

  bool both_ok() const { return base->ok && fresh->ok; }
};

/// One variant's rows in both runs, which must outlive it.
struct Matching {
  /// Repeats of one query are paired in order, and any more in the new run are held against the last.
  Matching(const VariantRows& base_rows, const VariantRows& fresh_rows);

  /// `describe` says what changed between a pair's rows.
  template <class Describe>
  Regression regression(std::string summary, const std::vector<RowPair>& worst, Describe describe) const;

  const VariantRows& base;
  const VariantRows& fresh;
  /// In the order of their keys, so those of one map are together.
  std::vector<RowPair> pairs;
  std::vector<const CompactRow*> missing;
  std::uint64_t added = 0;
};

Regression::Example example_of(const VariantRows& samples, const CompactRow& sample, std::string_view what);

/// `1 query`, `2 queries`
std::string queries_text(std::uint64_t count);

template <class Describe>
Regression Matching::regression(std::string summary, const std::vector<RowPair>& worst,
                                Describe describe) const {
  Regression found{std::move(summary)};
  for (const RowPair& pair : worst) {
    found.examples.push_back(example_of(fresh, *pair.fresh, describe(*pair.base, *pair.fresh)));
  }
  return found;
}

}  // namespace starbench::checks
