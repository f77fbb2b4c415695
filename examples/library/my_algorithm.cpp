// The whole of starbench, with one more algorithm. It ignores walls, as `run` and `fuzz` soon show.
#include <algorithm>

#include "harness/cli/main.hpp"

using namespace starbench;

struct Beeline : Searcher {
  void search(Query query, SearchResult& result, Observer*) override {
    result = {.path = {query.start}};
    for (Point at = query.start; at != query.goal; ++result.counters.expanded) {
      at = {at.x + std::clamp(query.goal.x - at.x, -1, 1), at.y + std::clamp(query.goal.y - at.y, -1, 1)};
      result.path.push_back(at);
    }
  }
};

int main(int argc, char** argv) {
  Registry registry = Registry::standard();
  registry.add(
      Algorithm{{"beeline", "Walks straight at the goal", "optimal"},
                [](Settings&, const Problem&) { return Guarantee::optimal(); },
                [](const Settings&, MapAccess&, const Registry&) { return std::make_unique<Beeline>(); }});
  return run_command_line(argc, argv, registry);
}
