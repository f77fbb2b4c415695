#pragma once

#include <string>
#include <vector>

#include "harness/core/judging/optima.hpp"
#include "harness/core/row.hpp"

namespace starbench::checks {

/// Runs one benchmark for each variant on each instance, under Google Benchmark's `flags`. Returns the first
/// failing row of each benchmark that broke its promise. Its state is global, so call this once.
std::vector<core::Row> run_benchmarks(const core::Experiment& experiment, std::vector<std::string> flags,
                                      const core::OracleOptions& oracle);

}  // namespace starbench::checks
