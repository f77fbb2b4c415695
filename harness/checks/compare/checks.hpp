#pragma once

#include "harness/checks/compare/compact_rows.hpp"
#include "harness/checks/compare/comparison.hpp"

namespace starbench::checks {

/// Adds a regression if the variant broke its guarantee in this run, whatever it did before.
void check_guarantee(const VariantRows& fresh, VariantComparison& result);

/// Holds one variant's rows against its earlier ones: queries, path costs, metrics and time.
void check_against_base(const VariantRows& base, const VariantRows& fresh, const Allowances& allowances,
                        VariantComparison& result);

}  // namespace starbench::checks
