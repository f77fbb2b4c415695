#pragma once

#include <optional>
#include <string_view>

#include "harness/core/row.hpp"

namespace starbench::checks {

/// Whether a query fails each time that a new planner is asked it after others, and never when it is asked
/// first. A planner that fails by chance does that less than once in 4,000 times.
bool depends_on_history(const std::function<bool()>& fails_after_others,
                        const std::function<bool()>& fails_alone);

/// For a failure that `depends_on_history`.
core::Cause earlier_query_cause(bool on_another_map);

/// The experiment with planners that answer the listed queries, and no others, before they get the query at
/// `position` in that instance. earlier_list.hpp has the syntax. Throws InputError for a bad list.
core::Experiment after_earlier_queries(core::Experiment experiment, std::uint32_t instance,
                                       std::size_t position, std::string_view list);

/// If a new planner passes the row's query, looks for the fewest earlier queries after which it always fails.
/// `map` is the row's.
std::optional<core::Cause> test_earlier_queries(const core::Experiment& experiment, const Registry& registry,
                                                const core::Row& row, const core::LoadedMap& map,
                                                double seconds);

}  // namespace starbench::checks
