#include "harness/cli/map_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/core/space/measure_options.hpp"

namespace starbench::cli {
namespace {

struct KeyFlag {
  std::string key;
  std::string value_name;
  std::string help;
};

void add_key_flags(std::vector<Argument>& arguments, input::FlagValues& values,
                   std::initializer_list<KeyFlag> flags) {
  for (const KeyFlag& flag : flags)
    arguments.push_back({flag_for(flag.key), &values[flag.key], flag.help, flag.value_name});
}

}  // namespace

void add_map_flags(std::vector<Argument>& arguments, input::FlagValues& values) {
  add_key_flags(
      arguments, values,
      {{"terrain", "PAIRS", "What a map's letters or numbers cost, such as S=3,E=1,X=blocked"},
       {"cells", "walls|weights",
        "In a grid of numbers: any above 0 is a wall, or each is a cost multiplier"},
       {"layer", "NAME", "The layer of a Tiled map"},
       {"header", "true|false", "Whether a table's first row is labels, where that is not clear"},
       {"index", "true|false", "The same for its first column"},
       {"directed", "true|false", "Whether a graph file's edges are one-way"},
       {"columns", "PAIRS", "An edge's columns or attributes, such as from=A,to=B,weight=time"},
       {"coordinates", "FILE", "The positions of a graph's nodes, for the Euclidean heuristic"},
       {"frame", "cells|world", "On a ROS map, 'world' reads the start and goal as metres"},
       {"unknown", "MEANING", "A ROS map's unknown cells: blocked (default), free or a multiplier"},
       {"robot_radius", "METRES", "Block a ROS map's cells that are this near to a wall"},
       {"inflation", "PAIRS", "Add Nav2's inflation layer to a ROS map, such as radius=0.55,scaling=3"},
       {"cost_scale", "K",
        "A ROS map's cell costs 1 + K x its share of full cost (default 0; 2 with inflation)"},
       {"measure", "NAMES",
        fmt::format("Measure each path on a grid: {}", fmt::join(core::path_metrics(), ", "))}});
}

void add_query_flags(std::vector<Argument>& arguments, input::FlagValues& values) {
  add_key_flags(
      arguments, values,
      {{"queries", "FILE", "On maps: a .csv of starts and goals, or a DIMACS .p2p"},
       {"random", "N", "On maps: this many random queries, or count=N,seed=S"},
       {"walk", "N", "On maps: this many robots that discover the walls, or count=N,sensor=R,seed=S"},
       {"every", "N", "Keep only every Nth query of each file"},
       {"sample", "N", "Keep only N evenly spread queries of each file"}});
}

}  // namespace starbench::cli
