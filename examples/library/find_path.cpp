// Uses the searches alone, which need nothing but the standard library.
#include <iostream>

#include "algorithms/registry/registry.hpp"

int main() {
  using namespace starbench;
  const Domain grid = Grid(4, 2, {1, 1, 0, 1, 1, 1, 1, 1});  // Row by row; 0 is a wall.
  const Registry registry = Registry::standard();
  const Variant variant = registry.resolve({{"algorithm", "astar"}, {"heuristic", "octile"}}, grid);

  PreparedMap prepared(grid);
  MapAccess map(prepared);
  const std::unique_ptr<Searcher> searcher = registry.make_searcher(variant, map);

  SearchResult result;
  searcher->search({.start = {0, 0}, .goal = {3, 0}}, result, nullptr);
  for (const Point point : result.path) std::cout << point.x << ',' << point.y << '\n';
}
