#include "harness/store/provenance.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "harness/support/build_info.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/machine.hpp"
#include "harness/support/module_file.hpp"

namespace starbench::store {
namespace fs = std::filesystem;
namespace {

/// Other files that a command names may be its logs, which change as it runs.
bool is_code(const fs::path& file) {
  constexpr std::array endings{".py", ".js", ".mjs", ".cjs", ".ts", ".jar",
                               ".jl", ".rb", ".lua", ".sh",  ".dll"};
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && access(file.c_str(), R_OK) == 0 &&
         (access(file.c_str(), X_OK) == 0 || std::ranges::count(endings, file.extension()) > 0);
}

/// The program that a command's word would start by way of PATH, if any.
std::optional<fs::path> found_on_path(const std::string& word, const fs::path& cwd) {
  const char* folders = std::getenv("PATH");
  if (word.empty() || word.find('/') != std::string::npos) return std::nullopt;
  std::istringstream list(folders != nullptr ? folders : "/bin:/usr/bin");
  for (std::string folder; std::getline(list, folder, ':');) {
    if (fs::path file = cwd / folder / word; access(file.c_str(), X_OK) == 0 && is_code(file)) return file;
  }
  return std::nullopt;
}

/// The experiment's files, and those that hold its outside planners.
std::vector<core::InputFile> inputs_of(const core::Experiment& experiment) {
  std::vector<core::InputFile> inputs = experiment.inputs;
  const auto add = [&inputs](const std::string& name, const fs::path& file) {
    if (std::ranges::count(inputs, name, &core::InputFile::path) == 0)
      inputs.push_back({name, hash_of(read_file(file))});
  };
  for (const core::PlannedVariant& variant : experiment.variants) {
    if (!variant.outside) continue;
    // Any word may be the planner, as in `env -i planner` or `timeout 60 planner`.
    for (const std::string& word : variant.outside->command) {
      const fs::path file = (variant.outside->cwd / word).lexically_normal();
      if (is_code(file)) {
        add(fs::path(word).is_absolute()
                ? word
                : file.lexically_proximate(experiment.suite_file.parent_path()).string(),
            file);
      }
      if (const std::optional<fs::path> program = found_on_path(word, variant.outside->cwd))
        add(word + " (on PATH)", *program);
    }
  }
  return inputs;
}

/// An interpreter on PATH is left out, since each machine has its own.
std::map<std::string, std::string> code_of(const core::PlannerCommand& planner) {
  std::map<std::string, std::string> code;
  for (const std::string& word : planner.command) {
    if (is_code(planner.cwd / word)) code[word] = hash_of(read_file(planner.cwd / word));
  }
  const std::optional<fs::path> program = found_on_path(planner.command.front(), planner.cwd);
  if (code.empty() && program) code[planner.command.front()] = hash_of(read_file(*program));
  return code;
}

RunRecord::VariantRecord variant_record_of(const core::PlannedVariant& variant) {
  RunRecord::VariantRecord record{.name = variant.name,
                                  .settings = variant.settings,
                                  .expect = variant.expect,
                                  .timeout_seconds = variant.timeout_seconds,
                                  .prepare_timeout_seconds = variant.prepare_timeout_seconds,
                                  .naming = variant.naming};
  if (const std::optional<core::PlannerCommand>& planner = variant.outside) {
    record.command = planner->command;
    record.is_function = planner->is_function;
    record.params = planner->params;
    record.written_command = planner->written.empty() ? planner->command : planner->written;
    record.code = code_of(*planner);
  }
  return record;
}

std::string queries_hash(const core::Instance& instance) {
  std::vector<Query> ends(instance.queries.size());
  std::ranges::transform(instance.queries, ends.begin(), &core::PlannedQuery::ends);
  return hash_of(std::string_view(reinterpret_cast<const char*>(ends.data()), ends.size() * sizeof(Query)));
}

/// What is not named here, such as an outside planner's command, is in the suite and so among the inputs.
std::string plan_hash(const core::Experiment& experiment, const std::vector<core::InputFile>& inputs) {
  std::string text;
  const auto add = [&text](const std::string& part) { (text += part) += '\0'; };
  for (const core::InputFile& input : inputs) add(input.hash);
  for (const core::PlannedVariant& variant : experiment.variants) {
    add(variant.name);
    for (const auto& [key, value] : variant.settings.values()) add(key + '=' + to_text(value));
    add(variant.expect ? to_text(variant.expect->factor) : "");
  }
  for (const core::Instance& instance : experiment.instances) {
    add(instance.group);
    add(instance.map_name);
    add(instance.map_hash);
    add(queries_hash(instance));
    for (const std::string_view name : instance.geometry->measures()) add(std::string(name));
  }
  return hash_of(text);
}

}  // namespace

RunRecord record_of(const core::Experiment& experiment, core::Shard shard, bool paths, int threads) {
  RunRecord record{.name = experiment.name,
                   .started = utc_now("%Y-%m-%dT%H:%M:%SZ"),
                   .suite_file = experiment.suite_file.string(),
                   .repetitions = experiment.repetitions,
                   .paths = paths,
                   .shard = shard,
                   .inputs = inputs_of(experiment),
                   .directory = fs::current_path().string()};
  record.plan_hash = plan_hash(experiment, record.inputs);
  record.machines.push_back({cpu_name(), std::string(build_info.version), std::string(build_info.compiler),
                             std::string(build_info.flags), threads,
                             hash_of(read_file(module_file.value_or(running_program))), shard.index});
  std::ranges::transform(experiment.variants, std::back_inserter(record.variants), variant_record_of);
  for (const core::Instance& instance : experiment.instances) {
    record.instances.push_back({instance.group, instance.map_name, instance.query_file, instance.map_hash,
                                instance.geometry, 0, instance.variants.front(),
                                instance.scaling_note.value_or(""), instance.content_hash, instance.notes,
                                instance.origin});
  }
  for (const core::Slice slice : core::workload_of(experiment, shard))
    record.instances[slice.instance].query_count = slice.size();
  return record;
}

}  // namespace starbench::store
