#include "algorithms/hierarchy/registration.hpp"

#include "algorithms/hierarchy/hierarchy_searcher.hpp"

namespace starbench {

void add_hierarchy(Registry& registry) {
  registry.add(Algorithm{
      .about = {.name = "hierarchy",
                .description = "Contraction hierarchy; on a grid, over its subgoals. Built once a map",
                .promise = "optimal"},
      .resolve = [](Settings&, const Problem&) { return Guarantee::optimal(); },
      .make = [](const Settings&, MapAccess& map, const Registry&) { return hierarchy::make_searcher(map); },
  });
}

}  // namespace starbench
