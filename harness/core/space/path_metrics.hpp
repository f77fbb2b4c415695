#pragma once

#include <optional>
#include <span>

#include "algorithms/domain/types.hpp"

namespace starbench::core {

class Space;

// The metrics of a legal path. Each is absent on a space that has no measurer.

std::optional<double> path_length(const Space& space, std::span<const Position> path);
std::optional<double> path_turns(const Space& space, std::span<const Position> path);
std::optional<double> path_turning(const Space& space, std::span<const Position> path);
std::optional<double> path_clearance(const Space& space, std::span<const Position> path);

}  // namespace starbench::core
