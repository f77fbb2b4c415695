// Times each algorithm as a program that links the library calls it: from cells to a searcher, and then
// queries.
#include <algorithm>
#include <cstdio>

#include "algorithms/registry/registry.hpp"
#include "algorithms/support/random.hpp"
#include "benchmarks/stopwatch.hpp"

namespace {

using namespace starbench;

struct Kind {
  const char* name;
  Moves moves;
  /// Of the ground, and of the patches on it.
  std::vector<double> multipliers;
};

struct Problem {
  std::int32_t side;
  std::vector<std::uint8_t> cells;
  std::vector<Query> queries;
};

/// Open ground with scattered rectangles. One in two is a wall, and the others are patches.
Problem make_problem(std::int32_t side, std::size_t queries) {
  Random random(2027);
  Problem problem{side, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side, 1), {}};
  const std::int32_t longest = std::min(side / 4, 24);
  for (std::int32_t left = 2 * side * side / (longest * longest); left > 0; --left) {
    const Point corner{random.below(side - longest), random.below(side - longest)};
    const std::int32_t width = 1 + random.below(longest);
    for (std::int32_t y = corner.y + random.below(longest); y >= corner.y; --y)
      std::fill_n(&problem.cells[y * side + corner.x], width, left % 2 == 0 ? 0 : 2);
  }
  const auto is_open = [&](Point cell) { return problem.cells[cell.y * side + cell.x] != 0; };
  while (problem.queries.size() < queries) {
    const Query query{{random.below(side), random.below(side)}, {random.below(side), random.below(side)}};
    if (is_open(query.start) && is_open(query.goal)) problem.queries.push_back(query);
  }
  return problem;
}

/// Throws Inapplicable, before it prints, if the algorithm is not for this kind of map.
void print_times(const Registry& registry, const Settings& settings, const Problem& problem,
                 const Kind& kind) {
  std::optional<Domain> grid;
  std::optional<PreparedMap> prepared;
  std::unique_ptr<Searcher> searcher;
  const double setting_up = milliseconds_for([&] {
    grid.emplace(Grid(problem.side, problem.side, problem.cells, {.moves = kind.moves}, kind.multipliers));
    MapAccess map(prepared.emplace(*grid));
    searcher = registry.make_searcher(registry.resolve(settings, map.domain()), map);
  });
  SearchResult result;
  const double searching = milliseconds_for([&] {
    for (const Query query : problem.queries) searcher->search(query, result, nullptr);
  });
  std::printf(" %.1f µs, %.2f ms |", 1000 * searching / static_cast<double>(problem.queries.size()),
              setting_up);
}

void print_table(const Registry& registry, const Problem& problem) {
  const std::array<Kind, 4> kinds{{{"8 moves", Moves::eight, {1, 1}},
                                   {"terrain", Moves::eight, {1, 3}},
                                   {"hexes", Moves::hex_odd_r, {1, 1}},
                                   {"any-angle", Moves::any_angle, {1, 1}}}};
  std::printf("| %dx%d: a query, and the set-up |", problem.side, problem.side);
  for (const Kind& kind : kinds) std::printf(" %s |", kind.name);
  std::puts("\n| --- | --- | --- | --- | --- |");
  for (const About& algorithm : registry.choices("algorithm")) {
    if (algorithm.name == "ida") continue;  // Its time grows with the square of the map.
    std::printf("| `%s` |", algorithm.name.c_str());
    for (const Kind& kind : kinds) {
      try {
        print_times(registry, {{"algorithm", algorithm.name}}, problem, kind);
      } catch (const Inapplicable&) {
        std::printf(" - |");
      }
    }
    std::puts("");
  }
  std::puts("");
}

}  // namespace

int main() try {
  const Registry registry = Registry::standard();
  print_table(registry, make_problem(32, 2000));
  print_table(registry, make_problem(1024, 30));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
