#pragma once

#include <string>

#include "harness/core/cause.hpp"

// The distances that planners mistake for a heuristic, on cells and on graphs with coordinates.

namespace starbench::core {

inline Cause overestimating(std::string name, const std::string& distance) {
  return {.name = std::move(name),
          .text = "its heuristic is " + distance + ", which overestimates under these rules",
          .fix = "Estimate by what the cheapest path would cost if the map were empty."};
}

inline Cause manhattan_cause() {
  return {.name = "manhattan",
          .text = "its heuristic is Manhattan distance, which overestimates where steps may be diagonal",
          .fix =
              "Use the distance across an empty map: on square cells, the octile max(dx, dy) + (sqrt(2) - 1) "
              "* min(dx, dy)."};
}

inline Cause squared_cause() {
  return {.name = "squared",
          .text = "its heuristic is the squared distance, which overestimates",
          .fix = "Take the square root: h must be in the units of g."};
}

}  // namespace starbench::core
