#include "harness/run/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "harness/run/interruption.hpp"
#include "harness/run/progress_bar.hpp"
#include "harness/run/provenance.hpp"
#include "harness/run/schedule.hpp"
#include "harness/run/worker.hpp"
#include "harness/support/text.hpp"

namespace starbench {
namespace {

constexpr std::chrono::milliseconds redraw_time{100};

/// A tiny plan gains nothing from threads, and may show a fault that needs its queries to reach one solver in
/// turn.
bool is_tiny(const Plan& plan) {
  std::size_t queries = 0;
  for (const Instance& instance : plan.instances) {
    queries += instance.queries.size();
    if (queries > 32 || instance.node_count > 20'000) return false;
  }
  return true;
}

/// The instance that a report shows the variants at work on.
const Instance* first_grid(const Plan& plan) {
  const auto found = std::ranges::find_if(plan.instances, [](const Instance& instance) {
    return instance.rules && std::ranges::any_of(instance.queries, &PlannedQuery::is_searched);
  });
  return found == plan.instances.end() ? nullptr : &*found;
}

Schedule::Sink sink_for(const Plan& plan, ResultsWriter& writer) {
  return [&plan, &writer, shown = first_grid(plan)](const FinishedBlock& block) {
    // The signal may have reached an outside planner too, which is no crash of its own.
    if (Interruption::happened()) return;
    const Instance& instance = plan.instances[block.slice.instance];
    if (&instance == shown || !std::ranges::all_of(block.rows, &Row::ok)) {
      writer.maps().keep(instance.content_hash, *block.map);
    }
    writer.add_preparation(instance.map_hash, block.preparations);
    writer.add_rows(block.rows, block.lines);
    writer.flush();
  };
}

/// The threads of a run. Its end stops them.
class Crew {
 public:
  Crew(Assignment& assignment, Schedule& schedule) : assignment_(assignment), schedule_(schedule) {}
  ~Crew() { schedule_.stop(); }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  void start_thread() { threads_.push_back(std::async(std::launch::async, &Crew::work, this)); }
  /// Throws what a thread threw.
  void join() {
    for (std::future<void>& thread : threads_) thread.get();
  }

 private:
  void work() {
    try {
      Worker worker(assignment_);
      while (const std::optional<Block> block = schedule_.take())
        schedule_.finish(*block, worker.run(*block));
    } catch (...) {
      schedule_.stop();
      throw;
    }
  }

  Assignment& assignment_;
  Schedule& schedule_;
  std::vector<std::future<void>> threads_;
};

std::string how_to_resume(const ResultsWriter& writer) {
  return fmt::format("The finished rows are kept. To go on, give the same command with: -o {} --resume",
                     printable(shell_word(writer.folder().string())));
}

void watch(Schedule& schedule, ResultsWriter& writer, std::uint64_t earlier_queries) {
  ProgressBar bar(earlier_queries, writer.record().query_count());
  while (!Interruption::happened() && !schedule.wait_for_end(redraw_time)) {
    const Schedule::Progress progress = schedule.progress();
    bar.draw(progress.queries, progress.share);
  }
  if (!Interruption::happened()) return;

  // The threads may be deep in a long search, so they are not waited for.
  schedule.stop();
  bar.erase();
  conclude(writer);
  std::fflush(stdout);
  if (!writer.record().complete) fmt::print(stderr, "Interrupted. {}\n", how_to_resume(writer));
  Interruption::give_in();
}

}  // namespace

ExitStatus run_plan(const Plan& plan, const Registry& registry, const RunOptions& options) {
  const int threads = is_tiny(plan) ? 1 : options.threads;
  Assignment assignment{plan, registry, threads, options.paths,
                        std::vector<std::atomic<std::uint64_t>>(plan.variants.size())};
  // A planner that cannot start must be found out before the folder is touched.
  for (const PlannedVariant& variant : plan.variants) make_solver(variant, registry);
  RunRecord record = record_of(plan, options.shard, options.paths, threads);

  const Interruption interruption;
  ResultsWriter writer(options.folder ? *options.folder : new_results_folder(plan.name), std::move(record),
                       options.if_present);
  const std::uint64_t earlier_queries = writer.queries_written();
  const Workload workload = without_first(workload_of(plan, options.shard), earlier_queries);
  try {
    Schedule schedule(plan, workload, threads, options.use_cache, sink_for(plan, writer));
    Crew crew(assignment, schedule);
    for (int i = 0; i < threads; ++i) crew.start_thread();
    watch(schedule, writer, earlier_queries);
    crew.join();
    return conclude(writer);
  } catch (const MachineError& error) {
    throw MachineError(fmt::format("{}\n{}", error.what(), how_to_resume(writer)));
  }
}

ExitStatus conclude(ResultsWriter& writer) {
  const Summary summary = writer.finish();
  fmt::print("{}Results: {}\n", summary_text(summary, writer.record()), printable(writer.folder().string()));
  return summary.failed_rows() == 0 ? ExitStatus::ok : ExitStatus::broken_promise;
}

}  // namespace starbench
