#pragma once

#include "harness/core/experiment.hpp"

namespace starbench::checks {

// The list of earlier queries that `solve --after` takes is split by commas. Each item is `N` or `N-M`, for
// those queries of the same instance; `I:N` or `I:N-M`, for those of the experiment's instance I; or `near`,
// for a few queries like the failing one, as a warm-up asks.

/// Without `index`, it stands for the queries near the failing one.
struct EarlierQuery {
  std::uint32_t instance = 0;
  std::optional<std::uint32_t> index;
};
using EarlierList = std::vector<EarlierQuery>;

/// `own_instance` is that of the failing query.
std::string list_text(const EarlierList& list, std::uint32_t own_instance);
/// Throws InputError.
EarlierList read_list(std::string_view text, const core::Experiment& experiment, std::uint32_t own_instance);
/// Null unless the instance has a query of that index which can be in a list.
const core::PlannedQuery* searched_query(const core::Instance& instance, std::uint32_t index);

}  // namespace starbench::checks
