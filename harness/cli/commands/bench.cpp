#include <fmt/format.h>

#include "harness/bench/google_benchmark.hpp"
#include "harness/cli/command.hpp"
#include "harness/results/reproduction.hpp"
#include "harness/suite/planning.hpp"
#include "harness/support/text.hpp"

namespace starbench {
namespace {

struct BenchArguments {
  std::string suite;
  std::vector<std::string> flags;
};

ExitStatus bench(const BenchArguments& options, const Registry& registry) {
  const Plan plan = plan_suite(options.suite, registry);
  const std::vector<Row> failures = run_benchmarks(plan, options.flags, registry);
  for (const Row& row : failures) {
    fmt::print(stderr, "FAILED {}: {}\n  {}\n", printable(plan.variants[row.variant].name),
               printable(row.reason), printable(reproducing_command(plan, row)));
  }
  return failures.empty() ? ExitStatus::ok : ExitStatus::broken_promise;
}

Invocation prepare_bench(const Registry& registry) {
  const auto options = std::make_shared<BenchArguments>();
  return {{{"SUITE", &options->suite,
            "The suite. Google Benchmark's flags follow it, such as:\n"
            "--benchmark_filter=REGEX      on the names, VARIANT/GROUP/MAP\n"
            "--benchmark_repetitions=N\n"
            "--benchmark_min_time=SECONDS\n"
            "--benchmark_time_unit=ns|us|ms|s\n"
            "--benchmark_format=console|json\n"
            "--benchmark_out=FILE          also write JSON to this file",
            "", true}},
          [options, &registry] { return bench(*options, registry); },
          &options->flags};
}

}  // namespace

Command bench_command() {
  return {"bench", Command::Topic::run, "Time a suite's variants with Google Benchmark",
          "starbench bench suite.yaml --benchmark_repetitions=5 --benchmark_out=bench.json", prepare_bench};
}

}  // namespace starbench
