#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>

#include "harness/cli/command.hpp"
#include "harness/fuzz/counterexample_suite.hpp"
#include "harness/fuzz/findings.hpp"
#include "harness/planners/outside_solver.hpp"
#include "harness/solve/reproduction.hpp"
#include "harness/suite/planning.hpp"
#include "harness/support/files.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"

namespace starbench {
namespace {

namespace fs = std::filesystem;

struct FuzzOptions {
  std::string suite;
  std::string folder = "results/fuzz";
  double seconds = 10;
  std::optional<std::int64_t> cases;
  std::int64_t seed = 1;
};

/// Earlier counterexamples stay, since users keep them as tests.
fs::path save_counterexample(const fs::path& folder, const std::string& name, const std::string& text) {
  fs::path file = folder / (file_name_part(name) + ".yaml");
  for (int number = 2; fs::exists(file) && read_file(file) != text; ++number) {
    file = folder / fmt::format("{}-{}.yaml", file_name_part(name), number);
  }
  write_file(file, text);
  return file;
}

void print_counterexample(const PlannedVariant& variant, const Counterexample& found,
                          const fs::path& folder) {
  fmt::print("\n{}\n", counterexample_text(found));
  const fs::path file = save_counterexample(folder, variant.name, counterexample_suite(variant, found.wrong));
  fmt::print("Reproduce it with: {} run {}{}\n\n", printable(program_word()),
             printable(shell_word(file.string())), found.wrong.script.size() > 1 ? " -j 1" : "");
}

ExitStatus fuzz(const FuzzOptions& options, const Registry& registry) {
  if (options.seconds <= 0) throw InputError("--seconds needs a number above 0");
  if (options.cases.value_or(1) < 1) throw InputError("--cases needs a number above 0");
  if (fs::exists(options.folder) && !fs::is_directory(options.folder)) {
    throw InputError({options.folder}, "this is not a folder; choose another with -o");
  }
  const Plan plan = plan_suite(options.suite, registry, QueriesNeeded::no);
  std::size_t name_width = 0;
  for (const PlannedVariant& variant : plan.variants) {
    if (variant.outside) check_planner_starts(variant);
    name_width = std::max(name_width, display_width(printable(variant.name)));
  }

  const SceneMaker scenes(plan, static_cast<std::uint64_t>(options.seed));
  double seconds_left = options.seconds;
  std::size_t waiting = plan.variants.size();
  std::size_t ran = 0;
  std::size_t failed = 0;
  for (const PlannedVariant& variant : plan.variants) {
    const std::string name = printable(variant.name);
    fmt::print("{}{}", name, std::string(name_width + 2 - display_width(name), ' '));
    std::fflush(stdout);
    const double share = std::max(seconds_left / static_cast<double>(waiting--),
                                  options.seconds / static_cast<double>(plan.variants.size()));
    const FuzzBudget budget = options.cases ? FuzzBudget{std::numeric_limits<double>::max(),
                                                         static_cast<std::uint64_t>(*options.cases)}
                                            : FuzzBudget{share, std::numeric_limits<std::uint64_t>::max()};
    const FuzzOutcome outcome = fuzz_variant(variant, registry, scenes, budget);
    seconds_left -= static_cast<double>(outcome.time_ns) / 1e9;
    fmt::print("{}\n", outcome_text(outcome));
    for (const Counterexample& found : outcome.counterexamples)
      print_counterexample(variant, found, options.folder);
    ran += outcome.tally.maps > 0 ? 1 : 0;
    failed += outcome.counterexamples.empty() ? 0 : 1;
  }

  if (ran == 0) throw InputError({options.suite}, "no variant can run on generated grids; add one that can");
  if (failed == 0) {
    fmt::print("\nNo counterexample found for {}, with seed {}.\n", counted(ran, "variant"), options.seed);
    return ExitStatus::ok;
  }
  fmt::print("{} of {} broke a promise, with seed {}.\n", failed, counted(ran, "variant"), options.seed);
  return ExitStatus::broken_promise;
}

Invocation prepare_fuzz(const Registry& registry) {
  const auto options = std::make_shared<FuzzOptions>();
  return {{{"SUITE", &options->suite,
            "The variants to try, and the moves, costs and terrain to try them under", "FILE", true},
           {"--seconds", &options->seconds, "How long to look, shared among the variants (default: 10)", "S"},
           {"--cases", &options->cases, "Try this many cases on each variant instead, however long it takes",
            "N"},
           {"--seed", &options->seed, "Chooses the cases (default: 1)", "N"},
           {"-o,--output", &options->folder, "Where counterexamples go (default: results/fuzz)", "DIR"}},
          [options, &registry] { return fuzz(*options, registry); }};
}

}  // namespace

Command fuzz_command() {
  return {"fuzz", Command::Topic::check, "Find the smallest map on which a variant breaks its promise",
          "starbench fuzz suite.yaml --seconds 30", prepare_fuzz};
}

}  // namespace starbench
