#pragma once

#include <string>
#include <vector>

#include "harness/results/row.hpp"

namespace starbench {

/// Runs one benchmark for each variant on each instance, under Google Benchmark's `flags`. Returns the first
/// failing row of each benchmark that broke its promise. Its state is global, so call this once.
std::vector<Row> run_benchmarks(const Plan& plan, const std::vector<std::string>& flags,
                                const Registry& registry);

}  // namespace starbench
