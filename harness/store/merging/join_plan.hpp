#pragma once

#include <span>

#include "harness/store/merging/indexed_run.hpp"

namespace starbench::store {

/// How several runs make one: every variant and instance of any of them, in the order that they first come.
struct JoinPlan {
  /// Where one run has the rows of some variants on an instance.
  struct Supply {
    std::size_t run = 0;
    std::uint32_t instance = 0;
    /// From each variant's index in the joined run to its index in that one.
    std::map<std::uint32_t, std::uint32_t> variants;
  };

  RunRecord record;
  /// By joined instance. A variant is in at most one of them.
  std::vector<std::vector<Supply>> supplies;
  /// Rows that were left out, because an earlier run has the same answers.
  std::uint64_t repeated_rows = 0;
};

/// Throws InputError if a variant's or an instance's name means one thing in one run and another in another.
JoinPlan plan_join(std::span<const IndexedRun> runs);

}  // namespace starbench::store
