#pragma once

#include <sys/types.h>

#include <array>

#include "harness/core/experiment.hpp"

namespace starbench::planners {

/// Starts a *keeper*, the small supervisor in keeper/main.cpp, which starts the planner and adopts all that
/// the planner leaves behind. It kills them all when the planner ends, or when the far end of its socket
/// closes, which the kernel sees to however we die. Its bytes are embedded in the harness, so it need not be
/// installed.
///
/// `files` are the planner's three standard streams and the keeper's socket, its descriptors 0 to 3. The
/// keeper writes two ints to it: `errno` of the start, or 0, and later the planner's wait status.
pid_t start_keeper(const core::PlannerCommand& planner, const std::array<int, 4>& files);

}  // namespace starbench::planners
