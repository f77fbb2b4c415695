// The whole of starbench, with one more heuristic.
#include <cstdlib>

#include "algorithms/heuristics/entry.hpp"
#include "harness/cli/main.hpp"

using namespace starbench;

struct Columns {
  static About about() { return {"columns", "One straight step for each column to cross", "admissible"}; }
  static HeuristicClaim claim(const Settings&, const Problem&) { return {.factor = 1, .consistent = true}; }
  static auto on_grid(const Settings&, MapAccess& map) {
    const Cost step = map.grid().straight() * map.grid().lightest();
    return [step](Point from, Point goal) { return step * std::abs(from.x - goal.x); };
  }
};

int main(int argc, char** argv) {
  Registry registry = Registry::standard();
  registry.add(heuristic_entry<Columns>());
  return run_command_line(argc, argv, registry);
}
