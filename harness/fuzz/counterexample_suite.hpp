#pragma once

#include <string>

#include "harness/fuzz/examiner.hpp"

namespace starbench {

/// A suite that puts the script to the variant again, from whichever folder it is stored in.
std::string counterexample_suite(const PlannedVariant& variant, const WrongAnswer& wrong);

}  // namespace starbench
