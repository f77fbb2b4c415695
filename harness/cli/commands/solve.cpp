#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "harness/cli/variant_flags.hpp"
#include "harness/replay/posthoc.hpp"
#include "harness/replay/replay_page.hpp"
#include "harness/solve/choice.hpp"
#include "harness/solve/description.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace starbench {
namespace {

struct SolveArguments {
  std::string file;
  std::optional<std::string> start;
  std::optional<std::string> goal;
  RowNames row;
  FlagValues flags;
  bool json = false;
  std::optional<std::string> html;
  std::optional<std::string> posthoc;
};

Plan plan_for(const SolveArguments& options, const Registry& registry) {
  const bool suite = is_suite_file(options.file);
  if (suite || lower_case(options.file).ends_with(".scen")) {
    if (options.start || options.goal) {
      throw InputError({options.file}, "this file has its own queries; choose one with --query, not --start");
    }
    if (!suite) return plan_scenarios({options.file}, options.flags, registry);
    refuse_variant_flags(options.flags);
    return plan_suite(options.file, registry);
  }
  if (!options.start || !options.goal || options.row.query) {
    throw InputError({options.file}, "a map has no queries of its own; give --start X,Y and --goal X,Y");
  }
  return plan_one_query(options.file, *options.start, *options.goal, options.flags, registry);
}

void write_output(const std::string& file, const std::string& bytes, const Plan& plan) {
  for (const InputFile& input : plan.inputs) {
    if (std::error_code absent;
        std::filesystem::equivalent(file, plan.suite_file.parent_path() / input.path, absent)) {
      throw InputError({file}, "this is one of the inputs; name another file to write");
    }
  }
  write_file(file, bytes);
  std::fflush(stdout);
  fmt::print(stderr, "Wrote {}\n", printable(file));
}

ExitStatus solve(const SolveArguments& options, const Registry& registry) {
  const Plan plan = plan_for(options, registry);
  const QueryChoice choice = choose_query(plan, options.row);
  if (options.posthoc && choice.variants.size() > 1) {
    throw InputError("a Posthoc trace holds one search; choose one variant with --variant");
  }
  const Recording recording = options.html || options.posthoc ? Recording::marks_and_trace
                              : options.json                  ? Recording::nothing
                                             : recording_to_describe(plan.instances[choice.instance]);
  const SolvedQuery solved = solve_query(plan, choice, recording, registry);
  if (options.json) {
    for (const SolvedVariant& variant : solved.variants) fmt::print("{}\n", row_json(variant.row, plan));
  } else {
    fmt::print("{}", describe(solved, Canvas::of_standard_output()));
  }
  if (options.html) write_output(*options.html, replay_page(solved), plan);
  if (options.posthoc) write_output(*options.posthoc, posthoc_trace(solved), plan);
  const bool ok = std::ranges::all_of(solved.variants, [](const SolvedVariant& one) { return one.row.ok; });
  return ok ? ExitStatus::ok : ExitStatus::broken_promise;
}

Invocation prepare_solve(const Registry& registry) {
  const auto options = std::make_shared<SolveArguments>();
  std::vector<Argument> arguments{
      {"FILE", &options->file, "A map or graph file; or a suite or .scen file, to solve one of its queries",
       "", true},
      {"--start", &options->start, "On a map: the column and the row from the top, or a node number", "X,Y"},
      {"--goal", &options->goal, "On a map: the same for the goal", "X,Y"},
      {"--map", &options->row.map, "In a suite: the row's map, if there are several", "NAME"},
      {"--query", &options->row.query, "In a suite or .scen file: the row's query, counting from 0", "N"},
      {"--group", &options->row.group, "In a suite: the row's group, if several have that map", "NAME"},
      {"--variant", &options->row.variants, "Only these variants, split by commas", "NAMES"},
      {"--json", &options->json, "Print each variant's result row, with its path, and draw nothing"},
      {"--html", &options->html, "Write a page that replays the searches side by side", "FILE"},
      {"--posthoc", &options->posthoc, "Write one variant's search for Posthoc, which opens *.trace.json",
       "FILE"}};
  add_variant_flags(arguments, options->flags, registry);
  add_robot_flags(arguments, options->flags);
  return {std::move(arguments), [options, &registry] { return solve(*options, registry); }};
}

}  // namespace

Command solve_command() {
  return {"solve", Command::Topic::run, "Answer one query, check it, and draw the search",
          "starbench solve arena.map --start 3,5 --goal 40,44 --algorithm dijkstra,astar\n"
          "  starbench solve suite.yaml --map arena --query 12 --html replay.html",
          prepare_solve};
}

}  // namespace starbench
