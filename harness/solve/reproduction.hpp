#pragma once

#include <string>

#include "harness/results/stored_run.hpp"

namespace starbench {

/// The `solve` command that answers the row's query again with its variant, quoted for a shell. Files under
/// the current folder are named relative to it.
std::string reproducing_command(const Plan& plan, const Row& row);
std::string reproducing_command(const RunRecord& run, const Row& row);

}  // namespace starbench
