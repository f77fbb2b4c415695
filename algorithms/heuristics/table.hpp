#pragma once

#include "algorithms/registry/components.hpp"

namespace starbench {

struct TableHeuristic {
  static About about() {
    return {"table", "The h values written in a graph",
            "a factor of the most that it overestimates a node's true distance"};
  }
  static HeuristicClaim claim(const Settings& settings, const Problem& problem);
  static auto on_graph(const Settings& /*settings*/, MapAccess& map) {
    return [table = map.graph().table().data()](Point from, Point /*to*/) { return table[from.x]; };
  }
};

}  // namespace starbench
