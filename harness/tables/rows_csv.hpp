#pragma once

#include <cstdint>

#include "harness/results/stored_run.hpp"
#include "harness/tables/selection.hpp"

namespace starbench {

/// Streams the selected rows, less their paths, to standard output. Returns how many queries the run has.
std::uint64_t print_rows_csv(const StoredRun& run, const Selection& selection);

}  // namespace starbench
