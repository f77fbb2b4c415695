#include "algorithms/jump_points/registration.hpp"

#include "algorithms/jump_points/bucket_search.hpp"
#include "algorithms/jump_points/general_search.hpp"
#include "algorithms/search/options.hpp"
#include "algorithms/search/priority.hpp"

namespace starbench {
namespace {

using namespace jump_points;

const std::string buckets = "jump-buckets";

const Grid& jumpable_grid(const Settings& settings, const Domain& domain) {
  const Grid* grid = std::get_if<Grid>(&domain);
  if (grid == nullptr) {
    throw Inapplicable(settings.text("algorithm") +
                       " jumps along the rows of a grid, and this is a graph; use astar");
  }
  if (is_hex(grid->moves())) {
    throw Inapplicable(settings.text("algorithm") +
                       " jumps over square cells, and these are hexes; use astar");
  }
  if (!grid->uniform() && settings.text("algorithm") == "jps-plus") {
    throw Inapplicable("jps-plus needs all open cells to cost the same; use jps");
  }
  if (grid->wide()) {
    throw Inapplicable("jps jumps over stretches of one terrain, and this map has more than 255; use astar");
  }
  return *grid;
}

bool buckets_can_serve(const Settings& settings, const Grid& grid) {
  const TieBreak tie_break = tie_break_of(settings);
  return grid.uniform() &&
         settings.text("heuristic") == (grid.moves() == Moves::four ? "manhattan" : "octile") &&
         h_multiplier(settings) == 1 && (tie_break == TieBreak::high_g || tie_break == TieBreak::none);
}

Guarantee resolve(Settings& settings, const Problem& problem) {
  const Grid& grid = jumpable_grid(settings, problem.domain);
  const bool reopen_is_set = settings.has("reopen");
  const Guarantee guarantee = resolve_astar(settings, problem);
  // Reopening costs far less than giving up the pruning; see sound_pruning.
  if (!reopen_is_set && !guarantee.is_optimal()) settings.set("reopen", true);
  resolve_open_list(settings, {buckets, buckets_can_serve(settings, grid)},
                    grid.uniform() ? "heap" : "buckets");
  return guarantee;
}

/// Pruning by arrival keeps a shortest path only if each jump point is at some time expanded at its least
/// cost, and, without terrain, if a diagonal step beats two straight ones. Otherwise a jump point looks every
/// way: jumps then form a fixed graph that holds a shortest path, and A* keeps all its promises on that.
Pruning sound_pruning(Settings settings, const Grid& grid, const Problem& problem) {
  const bool diagonal_saves_nothing = grid.has_diagonals() && grid.diagonal() == 2 * grid.straight();
  if (grid.uniform() && diagonal_saves_nothing) return Pruning::none;
  const bool exact = settings.flag("reopen") || resolve_astar(settings, problem).is_optimal();
  return exact ? Pruning::by_arrival : Pruning::none;
}

template <bool precomputed>
std::unique_ptr<Searcher> make(const Settings& settings, MapAccess& map, const Registry& registry) {
  const Grid& grid = map.grid();
  const Pruning pruning = sound_pruning(settings, grid, {map.domain(), {}, registry});
  if (!grid.uniform()) return make_terrain_search(settings, map, registry, pruning);

  const BitRows& rows = map.shared("bit rows", [&] { return BitRows(grid); });
  const BranchTable* branches = nullptr;
  const JumpTable* table = nullptr;
  if (precomputed) branches = &map.shared("branches", [&] { return BranchTable(grid, rows); });
  if (precomputed && !map.may_change()) {
    table = &map.shared(pruning == Pruning::none ? "unpruned jumps" : "jumps",
                        [&] { return JumpTable(grid, rows, *branches, pruning); });
  }

  const BranchFilter* filter = nullptr;
  if (!precomputed && !map.may_change())
    filter = &map.shared("branch filter", [&] { return BranchFilter(grid, rows); });

  const Scanner scanner(grid, rows, precomputed ? Scanner::Sieve(branches) : filter, pruning);
  if (settings.text("open_list") != buckets)
    return make_general_search(settings, map, registry, rows, scanner, table);
  if (table == nullptr) return std::make_unique<BucketSearch<Scanner>>(grid, rows, scanner);
  return std::make_unique<BucketSearch<TableReader>>(grid, rows, TableReader(grid, rows, *branches, *table));
}

About about(const std::string& name, const std::string& description, const std::string& promise) {
  return {
      name,
      description,
      promise,
      {option::heuristic(), option::tie_break(), option::weight(), option::open_list(), option::reopen()}};
}

}  // namespace

void add_jump_point_searches(Registry& registry) {
  registry.add(
      Algorithm{about("jps", "Jump point search: A* that jumps to the next corners, or changes of terrain",
                      "as astar, on square grids"),
                resolve, make<false>});
  registry.add(Algorithm{about("jps-plus", "Jump point search with the jumps between corners precomputed",
                               "as astar, on grids whose open cells all cost the same"),
                         resolve, make<true>});
  registry.add_choice("open_list", {buckets,
                                    "Narrow ranges of f, each sorted in its turn; for jps and jps-plus "
                                    "with their default options, without terrain"});
}

}  // namespace starbench
