#pragma once

#include <functional>
#include <stop_token>

#include "harness/core/run/block.hpp"
#include "harness/core/run/options.hpp"

namespace starbench::core {

/// Takes the finished blocks in query order, on one thread at a time.
using Sink = std::function<void(const FinishedBlock&)>;

/// Puts the workload's queries to every variant and judges the answers. It throws what a planner, a map's
/// loading or the sink threw first.
///
/// Once `request_stop` has returned, the sink is called no more, and the searches in progress are cancelled.
///
/// If a slice begins inside an episode, the episode's earlier queries are asked too, but give no rows.
void run(const Experiment& experiment, const Workload& workload, const RunOptions& options, const Sink& sink,
         const std::stop_token& stop = {});

}  // namespace starbench::core
