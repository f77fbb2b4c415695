#pragma once

#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/store/run_record.hpp"

namespace starbench::store {

/// The part of a run to sum up.
struct Selection {
  /// Indexes into the run's variants, in the order to show them. A variant's index in this list is its
  /// *slot*, by which statistics, tables and figures know it.
  std::vector<std::uint32_t> variants;
  /// One of those. Without it, the first that passed any query.
  std::optional<std::uint32_t> baseline;
  /// Empty for all.
  std::set<std::string> groups;

  static Selection whole(const RunRecord& record) {
    Selection all{.variants = std::vector<std::uint32_t>(record.variants.size())};
    std::iota(all.variants.begin(), all.variants.end(), 0);
    return all;
  }
  bool includes(const RunRecord::InstanceRecord& instance) const {
    return groups.empty() || groups.contains(instance.group);
  }
};

}  // namespace starbench::store
