#pragma once

#include <string>

#include "harness/results/run_record.hpp"

namespace starbench {

/// What a run of the shard would do: its instances, its variants with their guarantees, and its rows.
std::string plan_text(const Plan& plan, Shard shard);

}  // namespace starbench
