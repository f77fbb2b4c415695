#include "harness/cli/running/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "algorithms/support/cancellation.hpp"
#include "harness/cli/running/interruption.hpp"
#include "harness/cli/running/progress_bar.hpp"
#include "harness/core/run/run.hpp"
#include "harness/planners/outside.hpp"
#include "harness/store/folder_sink.hpp"
#include "harness/store/provenance.hpp"
#include "harness/support/text.hpp"

namespace starbench::cli {
namespace {

constexpr std::chrono::milliseconds redraw_time{100};

/// A tiny experiment gains nothing from threads, and may show a fault that needs its maps to reach one
/// planner in turn.
bool is_tiny(const core::Experiment& experiment) {
  std::size_t queries = 0;
  for (const core::Instance& instance : experiment.instances) {
    queries += instance.queries.size();
    if (queries > 32 || instance.node_count > 20'000) return false;
  }
  return true;
}

std::string how_to_resume(const store::ResultsFolder& folder) {
  return fmt::format("The finished rows are kept. To go on, give the same command with: -o {} --resume",
                     printable(shell_word(folder.path().string())));
}

class TerminalConsole final : public Console {
 public:
  void print(std::string_view text) override { fmt::print("{}", text); }
  void defer_interruption() override { interruption_.emplace(); }
  bool is_interrupted() const override { return Interruption::happened(); }
  /// A user's own search may never look for a cancellation, so the threads are not waited for.
  void end_interrupted(store::ResultsFolder& folder) override {
    std::fflush(stdout);
    if (!folder.writer().record().complete) fmt::print(stderr, "Interrupted. {}\n", how_to_resume(folder));
    Interruption::end_interrupted();
  }

 private:
  std::optional<Interruption> interruption_;
};

/// Finishes the folder's run and prints its summary, with any advice that `diagnosis` has on its failures.
ExitStatus conclude_on(Console& console, store::ResultsFolder& folder, checks::Diagnosis* diagnosis) {
  const store::Summary summary = folder.finish();
  console.print(store::summary_text(summary, folder.writer().record()));
  if (diagnosis != nullptr && summary.failed_rows() > 0) {
    std::fflush(stdout);
    // Only the folder has the rows from before a resumption.
    store::StoredRun(folder.path_of_rows())
        .for_each_query([&](std::span<const core::Row> rows, std::string_view /*lines*/) {
          for (const core::Row& row : rows) diagnosis->note(row);
        });
    console.print(diagnosis->advice());
  }
  console.print(fmt::format("Results: {}\n", printable(folder.path_of_rows().string())));
  return summary.failed_rows() == 0 ? ExitStatus::ok : ExitStatus::broken_promise;
}

void run_and_watch(const core::Experiment& experiment, const RunRequest& request,
                   store::ResultsFolder& folder, checks::Diagnosis& diagnosis, Console& console) {
  const std::uint64_t earlier_queries = folder.writer().queries_written();
  store::FolderSink to_folder(experiment, core::workload_of(experiment, request.shard), folder.writer());
  const core::Workload& workload = to_folder.workload();
  double total_cost = 0;
  for (const core::Slice slice : workload)
    total_cost += static_cast<double>(core::estimated_cost(experiment, slice));

  std::atomic<std::uint64_t> queries_done = 0;
  std::atomic<std::uint64_t> cost_done = 0;
  // Stopping the run waits for the sink, so a diagnosis is cancelled first.
  std::stop_source stop_diagnosis;
  const core::Sink sink = [&](const core::FinishedBlock& block) {
    std::optional<core::FinishedBlock> explained;
    if (!console.is_interrupted() && !std::ranges::all_of(block.rows, &core::Row::ok)) {
      const std::stop_callback cancel(stop_diagnosis.get_token(),
                                      [flag = &cancellation_requested] { *flag = true; });
      for (core::Row& row : explained.emplace(block).rows) diagnosis.explain(row, *block.map);
    }
    // The signal may have reached an outside planner too, which is no crash of its own.
    if (console.is_interrupted()) return;
    to_folder.add(explained ? *explained : block);
    queries_done = folder.writer().queries_written() - earlier_queries;
    cost_done += core::estimated_cost(experiment, block.slice);
  };
  std::stop_source stop;
  std::future<void> running = std::async(
      std::launch::async, [&] { core::run(experiment, workload, request.options, sink, stop.get_token()); });

  ProgressBar bar(earlier_queries, folder.writer().record().query_count());
  while (!console.is_interrupted() && running.wait_for(redraw_time) == std::future_status::timeout) {
    bar.draw(queries_done, static_cast<double>(cost_done) / std::max(total_cost, 1.0));
  }
  if (!console.is_interrupted()) return running.get();
  stop_diagnosis.request_stop();
  stop.request_stop();
  bar.erase();
  conclude_on(console, folder, nullptr);
  console.end_interrupted(folder);
}

}  // namespace

ExitStatus run_into_folder(const core::Experiment& experiment, const Registry& registry, RunRequest request,
                           Console& console) {
  if (is_tiny(experiment)) request.options.threads = 1;
  planners::check_planners_start(experiment);
  store::RunRecord record =
      store::record_of(experiment, request.shard, request.options.keep_paths, request.options.threads);
  record.arguments = request.arguments;

  console.defer_interruption();
  store::ResultsFolder folder(request.folder ? *request.folder : store::new_results_folder(experiment.name),
                              std::move(record), request.if_present);
  try {
    checks::Diagnosis diagnosis(experiment, registry);
    run_and_watch(experiment, request, folder, diagnosis, console);
    return conclude_on(console, folder, &diagnosis);
  } catch (const MachineError& error) {
    folder.keep_unfinished();
    throw MachineError(fmt::format("{}\n{}", error.what(), how_to_resume(folder)));
  } catch (const std::bad_alloc&) {
    folder.keep_unfinished();
    throw;
  }
}

ExitStatus run_into_folder(const core::Experiment& experiment, const Registry& registry, RunRequest request) {
  TerminalConsole terminal;
  return run_into_folder(experiment, registry, std::move(request), terminal);
}

ExitStatus conclude(store::ResultsFolder& folder) {
  TerminalConsole terminal;
  return conclude_on(terminal, folder, nullptr);
}

}  // namespace starbench::cli
