#pragma once

#include <filesystem>
#include <optional>

#include "harness/results/results_writer.hpp"
#include "harness/verify/optima.hpp"

namespace starbench {

struct RunOptions {
  /// A new one under `results/` if absent.
  std::optional<std::filesystem::path> folder;
  IfPresent if_present = IfPresent::refuse;
  int threads = 1;
  bool paths = false;
  UseCache use_cache = UseCache::yes;
  Shard shard;
};

/// Answers and checks the plan's queries, writes the results and prints their summary. If it is interrupted,
/// it does the last two for the rows that it has, and then ends the program.
ExitStatus run_plan(const Plan& plan, const Registry& registry, const RunOptions& options);

/// Finishes the writer's run and prints its summary.
ExitStatus conclude(ResultsWriter& writer);

}  // namespace starbench
