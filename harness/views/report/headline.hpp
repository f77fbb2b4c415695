#pragma once

#include <string>

#include "harness/store/statistics/summary.hpp"

namespace starbench::views {

/// Whether each variant kept its promise, whether the run finished, and the benchmark files' own faults.
std::string headline_html(const store::StoredRun& run, const store::Summary& summary);

/// Which optimal variant has the lowest mean time, beside the baseline. Empty where there is no contest.
std::string fastest_html(const store::Breakdown& whole);

}  // namespace starbench::views
