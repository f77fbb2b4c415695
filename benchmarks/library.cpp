// Times each algorithm as a program that links the library calls it: from cells to a searcher, and then
// queries.
#include <algorithm>
#include <cstdio>

#include "algorithms/registry/registry.hpp"
#include "algorithms/support/random.hpp"
#include "benchmarks/stopwatch.hpp"

namespace {

using namespace starbench;

struct Scene {
  std::int32_t side;
  std::vector<std::uint8_t> cells;
  std::vector<Query> queries;
};

/// Open ground with scattered rectangles.
Scene make_scene(std::int32_t side, std::size_t queries) {
  Random random(2027);
  Scene scene{side, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side, 1), {}};
  const std::int32_t longest = std::min(side / 4, 24);
  for (std::int32_t left = side * side / (longest * longest); left > 0; --left) {
    const Point corner{random.below(side - longest), random.below(side - longest)};
    const std::int32_t width = 1 + random.below(longest);
    for (std::int32_t y = corner.y + random.below(longest); y >= corner.y; --y)
      std::fill_n(&scene.cells[y * side + corner.x], width, 0);
  }
  const auto is_open = [&](Point cell) { return scene.cells[cell.y * side + cell.x] != 0; };
  while (scene.queries.size() < queries) {
    const Query query{{random.below(side), random.below(side)}, {random.below(side), random.below(side)}};
    if (is_open(query.start) && is_open(query.goal)) scene.queries.push_back(query);
  }
  return scene;
}

void print_cells(const Registry& registry, const Settings& settings, const Scene& scene) {
  std::optional<Domain> grid;
  std::optional<PreparedMap> prepared;
  std::unique_ptr<Searcher> searcher;
  const double setting_up = milliseconds_for([&] {
    MapAccess map(prepared.emplace(grid.emplace(Grid(scene.side, scene.side, scene.cells))));
    searcher = registry.make_searcher(registry.resolve(settings, map.domain()), map);
  });
  SearchResult result;
  const double searching = milliseconds_for([&] {
    for (const Query query : scene.queries) searcher->search(query, result, nullptr);
  });
  std::printf(" %.3g ms | %.1f µs |", setting_up,
              1000 * searching / static_cast<double>(scene.queries.size()));
}

}  // namespace

int main() try {
  const Registry registry = Registry::standard();
  const std::array scenes{make_scene(32, 2000), make_scene(1024, 30)};
  std::puts(
      "| algorithm | 32x32: set-up | a query | 1024x1024: set-up | a query |\n| --- | --- | --- | --- | --- "
      "|");
  for (const About& algorithm : registry.choices("algorithm")) {
    std::printf("| `%s` |", algorithm.name.c_str());
    for (const Scene& scene : scenes) print_cells(registry, {{"algorithm", algorithm.name}}, scene);
    std::puts("");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
