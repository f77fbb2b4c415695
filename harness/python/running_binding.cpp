#include <pybind11/stl.h>

#include "harness/checks/fuzz/campaign.hpp"
#include "harness/cli/oracle_flags.hpp"
#include "harness/cli/running/runner.hpp"
#include "harness/input/suite/planning.hpp"
#include "harness/planners/python_function.hpp"
#include "harness/python/arrays.hpp"
#include "harness/python/bindings.hpp"
#include "harness/python/interruptible.hpp"
#include "harness/support/machine.hpp"

namespace starbench::python {
namespace {

/// For each entry of the suite that stands for a callable, by its line: a Python function that takes the
/// planner's four files, starts it under a keeper, and returns the keeper's process id.
using Starters = std::map<std::size_t, py::function>;

/// Python's errors cannot be kept by threads that lack the GIL.
int call_starter(py::handle starter, const std::array<int, 4>& files) {
  const py::gil_scoped_acquire acquire;
  try {
    return starter(files).cast<int>();
  } catch (const py::error_already_set& error) {
    throw MachineError(std::string("cannot start a process for a function: ") + error.what());
  }
}

/// A function in a file runs in this interpreter too, unless the suite names another.
core::Experiment plan(const std::string& suite, input::QueriesNeeded needed, const std::string& interpreter,
                      const Starters& starters) {
  core::Experiment experiment = input::plan_suite(suite, registry(), needed);
  for (core::PlannedVariant& variant : experiment.variants) {
    if (!variant.outside || !variant.outside->is_function) continue;
    core::PlannerCommand& planner = *variant.outside;
    if (planner.command.front() == planners::default_interpreter) planner.command.front() = interpreter;
    if (const auto found = starters.find(variant.where.line); found != starters.end()) {
      planner.start = [starter = py::handle(found->second)](const core::PlannerCommand&,
                                                            const std::array<int, 4>& files) {
        return call_starter(starter, files);
      };
    }
  }
  return experiment;
}

class ModuleConsole final : public cli::Console {
 public:
  void print(std::string_view text) override { printed += text; }
  bool is_interrupted() const override { return *interrupted_; }
  void end_interrupted(store::ResultsFolder& /*folder*/) override { throw Cancelled(); }

  std::string printed;

 private:
  /// Of the thread that Python called.
  const std::atomic<bool>* interrupted_ = &cancellation_requested;
};

py::str run_suite(const std::string& suite, const std::string& interpreter, const Starters& starters,
                  const std::string& folder, bool overwrite, bool resume, std::optional<int> threads,
                  bool paths) {
  const cli::RunRequest request{.folder = folder,
                                .if_present = resume      ? store::IfPresent::resume
                                              : overwrite ? store::IfPresent::overwrite
                                                          : store::IfPresent::refuse,
                                .options = {.threads = threads.value_or(usable_cores()),
                                            .keep_paths = paths,
                                            .oracle = cli::OracleFlags().options()}};
  return text_of(interruptibly([&] {
    ModuleConsole console;
    cli::run_into_folder(plan(suite, input::QueriesNeeded::yes, interpreter, starters), registry(), request,
                         console);
    return console.printed;
  }));
}

/// Its places and its map are in the protocol's JSON, which the module reads as a function's host does.
py::dict finding_of(const checks::Finding& finding) {
  const core::Space& space = *finding.space;
  const auto path_of = [](const core::Path& path) { return array_of<double, Position>(path); };
  using namespace py::literals;
  return py::dict("text"_a = text_of(finding.text), "status"_a = name_of(finding.status),
                  "reason"_a = text_of(finding.reason), "cause"_a = text_of(finding.cause),
                  "map"_a = text_of('{' + space.protocol_map() + '}'),
                  "start"_a = space.protocol_place(finding.query.start),
                  "goal"_a = space.protocol_place(finding.query.goal),
                  "path"_a = path_of(space.spelled_out(finding.path)),
                  "optimal_path"_a = path_of(finding.optimal_path));
}

py::list fuzz_suite(const std::string& suite, const std::string& interpreter, const Starters& starters,
                    std::optional<std::int64_t> cases, double seconds, std::int64_t seed) {
  const checks::FuzzReport report = interruptibly([&] {
    return checks::fuzz(plan(suite, input::QueriesNeeded::no, interpreter, starters), registry(),
                        {.seconds = seconds, .cases = cases, .seed = seed});
  });
  py::list findings;
  for (const checks::Finding& finding : report.findings) findings.append(finding_of(finding));
  return findings;
}

}  // namespace

void bind_running(py::module_& core) {
  core.def("run", run_suite);
  core.def("fuzz", fuzz_suite);
}

}  // namespace starbench::python
