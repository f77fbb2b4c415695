#pragma once

#include "harness/results/run_record.hpp"
#include "harness/run/workload.hpp"

namespace starbench {

/// The record of a run of one shard of the plan that starts now, on this machine.
RunRecord record_of(const Plan& plan, Shard shard, bool paths, int threads);

}  // namespace starbench
