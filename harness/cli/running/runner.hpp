#pragma once

#include <filesystem>
#include <optional>

#include "harness/checks/diagnosis/diagnosis.hpp"
#include "harness/core/run/options.hpp"
#include "harness/store/results_folder.hpp"
#include "harness/support/errors.hpp"

namespace starbench::cli {

struct RunRequest {
  /// A new one under `results/` if absent.
  std::optional<std::filesystem::path> folder;
  store::IfPresent if_present = store::IfPresent::refuse;
  core::Shard shard;
  core::RunOptions options;
  /// Those of `run` that chose the experiment.
  std::vector<std::string> arguments;
};

/// Where a run's text goes, and how the user interrupts it. The Python module has its own.
class Console {
 public:
  virtual ~Console() = default;
  virtual void print(std::string_view text) = 0;
  /// The folder is about to be written, so from now on an interruption must only be noted.
  virtual void defer_interruption() {}
  /// Any thread may ask.
  virtual bool is_interrupted() const = 0;
  /// Called once an interrupted run's rows are safe. It must throw, or end the program.
  virtual void end_interrupted(store::ResultsFolder& folder) = 0;
};

/// Runs the experiment into a results folder, shows its progress and prints its summary. If it is
/// interrupted, it does so for the rows that it has, and then calls the console's `end_interrupted`.
ExitStatus run_into_folder(const core::Experiment& experiment, const Registry& registry, RunRequest request,
                           Console& console);
/// On the terminal, where an interruption ends the program.
ExitStatus run_into_folder(const core::Experiment& experiment, const Registry& registry, RunRequest request);

/// Finishes the folder's run and prints its summary on the terminal.
ExitStatus conclude(store::ResultsFolder& folder);

}  // namespace starbench::cli
