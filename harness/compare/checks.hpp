#pragma once

#include "harness/compare/comparison.hpp"
#include "harness/compare/samples.hpp"

namespace starbench {

/// Adds a regression if the variant broke its guarantee in this run, whatever it did before.
void check_guarantee(const Samples& fresh, VariantComparison& result);

/// Holds one variant's rows against its earlier ones: queries, path costs, expansions and time.
void check_against_base(const Samples& base, const Samples& fresh, const Allowances& allowances,
                        VariantComparison& result);

}  // namespace starbench
