#pragma once

#include <string>
#include <vector>

#include "harness/support/files.hpp"

namespace starbench::checks {

/// Gives Google Benchmark its `--benchmark_` flags. Throws InputError for one that it could not use.
void initialise_benchmarks(const std::vector<std::string>& flags);

/// The file of `--benchmark_out`. Google Benchmark does not notice when a write fails, so it is given a
/// scratch file, which is then copied.
class BenchmarkOutput {
 public:
  /// Finds the user's file in `flags` or in the environment, and adds the flag for the scratch file.
  explicit BenchmarkOutput(std::vector<std::string>& flags);

  /// Call it after the benchmarks have run.
  void deliver() const;

 private:
  std::filesystem::path draft() const { return scratch_.path() / "out"; }

  ScratchFolder scratch_;
  std::string file_;
};

}  // namespace starbench::checks
