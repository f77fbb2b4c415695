#pragma once

#include <string>

#include "harness/results/row.hpp"
#include "harness/results/run_record.hpp"

namespace starbench {

/// The first word of a command that the user is told to run. A program built on the library has searches
/// that `starbench` lacks, so it goes by the name that it was started with.
std::string program_word();

/// The `solve` command that answers the row's query again with its variant, quoted for a shell. Files under
/// the current folder are named relative to it.
std::string reproducing_command(const Plan& plan, const Row& row);
std::string reproducing_command(const RunRecord& run, const Row& row);

}  // namespace starbench
