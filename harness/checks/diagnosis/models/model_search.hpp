#pragma once

#include "harness/checks/diagnosis/models/free_choices.hpp"
#include "harness/checks/diagnosis/models/seen_map.hpp"

namespace starbench::checks {

// Runs a SearchModel. free_choices.hpp says what an attempt is.

/// The path that the model finds in its first attempt. It is empty if there is none, or an end is not open.
core::Path model_path(const SearchModel& model, SeenMap& map, Query query);

/// The first attempt from `first` to before `end` in which the model finds a path that costs what `path` does
/// on `map`, or finds none if `path` is empty. Anything may come of an end that is not open there.
std::optional<int> attempt_that_matches(const SearchModel& model, SeenMap& map, Query query,
                                        const core::Path& path, int first, int end);

}  // namespace starbench::checks
