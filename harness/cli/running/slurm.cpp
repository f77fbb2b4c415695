#include "harness/cli/running/slurm.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/store/file_names.hpp"
#include "harness/store/provenance.hpp"
#include "harness/store/same_run.hpp"
#include "harness/support/files.hpp"
#include "harness/support/machine.hpp"
#include "harness/support/programs.hpp"
#include "harness/support/text.hpp"

namespace starbench::cli {
namespace fs = std::filesystem;
namespace {

constexpr const char* shards_folder = "shards";
constexpr const char* slurm_folder = "slurm";

/// Whether the folder holds all the results of `wanted`. Throws if it holds those of something else.
bool is_finished(const fs::path& folder, const store::RunRecord& wanted) {
  if (!fs::exists(folder / store::file_names::record)) return false;
  store::RunRecord found = store::read_record(folder / store::file_names::record);
  // Finished rows stand, whichever build made them.
  if (found.complete) found.machines = wanted.machines;
  if (const std::optional<std::string> reason = store::why_not_resumable(found, wanted)) {
    throw InputError(
        {folder.string()},
        fmt::format("cannot go on from these results, because {}; name another folder with -o", *reason));
  }
  return found.complete;
}

/// Such as `1-3,7`.
std::string ranges_of(const std::vector<std::uint32_t>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

/// A path as the fixed part of one of Slurm's file name patterns.
std::string pattern_text(const fs::path& path) {
  std::string pattern;
  for (const char letter : path.string()) {
    if (letter == '\\') {
      throw InputError({path.string()},
                       "Slurm cannot write logs to a path with a backslash; name another folder with -o");
    }
    pattern.append(letter == '%' ? 2 : 1, letter);
  }
  return pattern;
}

struct SbatchReply {
  /// Empty if it printed none.
  std::string job_id;
  /// Of sbatch, or of the job if sbatch waited for it.
  int status = 0;
};

/// Throws InputError if sbatch refuses the job.
SbatchReply call_sbatch(const std::vector<std::string>& command) {
  std::string output;
  const std::optional<int> status = run_program(command, &output);
  if (!status) {
    throw InputError(
        "cannot start sbatch; submit from a Slurm cluster's login node, or see the scripts with --dry-run");
  }
  // A site's wrapper may print notices first, and a cluster's name may follow the number.
  const std::size_t line = output.rfind('\n', output.find_last_not_of('\n')) + 1;
  std::string id = output.substr(line, output.find_first_of(";\r\n", line) - line);
  if (id.find_first_not_of("0123456789") != std::string::npos) id.clear();
  if (*status != 0 && id.empty()) {
    throw InputError("sbatch did not accept the job; put right what it says, and submit again");
  }
  return {id, *status};
}

}  // namespace

SlurmJobs::SlurmJobs(const core::Experiment& experiment, SlurmRequest request)
    : request_(std::move(request)),
      name_(file_name_part(experiment.name)),
      suite_file_(experiment.suite_file) {
  store::RunRecord wanted = store::record_of(experiment, core::Shard(), request_.paths, 1);
  merged_ = is_finished(request_.folder, wanted);
  for (std::uint32_t index = 1; !merged_ && index <= request_.shards; ++index) {
    wanted.shard = {index, request_.shards};
    if (!is_finished(request_.folder / shards_folder / std::to_string(index), wanted))
      unfinished_.push_back(index);
  }
}

SlurmJobs::Job SlurmJobs::job(const std::string& kind, const std::string& log, const std::string& arguments,
                              const std::vector<std::string>& options) const {
  const fs::path folder = request_.folder / slurm_folder;
  Job made{folder / (kind + ".sh"),
           fmt::format("#!/bin/sh\nresults={}\nexec {} {}\n", shell_word(request_.folder.string()),
                       shell_word(fs::read_symlink(running_program).string()), arguments),
           {"sbatch", "--parsable", fmt::format("--job-name={}-{}", name_, kind),
            fmt::format("--output={}/{}", pattern_text(folder), log)}};
  // Later options win, so users can rename jobs and move logs, but not undo the dependency.
  made.command.insert(made.command.end(), request_.sbatch_options.begin(), request_.sbatch_options.end());
  made.command.insert(made.command.end(), options.begin(), options.end());
  made.command.push_back(made.file.string());
  return made;
}

SlurmJobs::Job SlurmJobs::array_job() const {
  const std::string arguments = fmt::format(
      "run {} --resume{}{}{} \\\n  --shard \"$SLURM_ARRAY_TASK_ID/{}\" -j \"${{SLURM_CPUS_PER_TASK:-1}}\" "
      "-o \"$results/{}/$SLURM_ARRAY_TASK_ID\"",
      shell_word(suite_file_.string()),
      request_.variants ? " " + shell_word("--variant=" + *request_.variants) : "",
      request_.paths ? " --paths" : "", request_.no_cache ? " --no-cache" : "", request_.shards,
      shards_folder);
  const std::string limit = request_.at_once ? fmt::format("%{}", *request_.at_once) : "";
  return job("shards", "shard-%a-%A.log", arguments, {"--array=" + ranges_of(unfinished_) + limit});
}

SlurmJobs::Job SlurmJobs::merge_job(const std::string& array_id) const {
  std::vector<std::string> options{"--cpus-per-task=1"};
  // Not afterok: a shard exits 1 when a variant breaks its promise, and those are results too.
  if (!array_id.empty()) options.push_back("--dependency=afterany:" + array_id);
  if (request_.wait) options.emplace_back("--wait");
  return job("merge", "merge-%j.log",
             fmt::format(R"(merge "$results/{}"/[1-9]* -o "$results" --overwrite)", shards_folder), options);
}

std::string SlurmJobs::text() const {
  const auto describe = [](const Job& job) {
    std::vector<std::string> words(job.command.size());
    std::ranges::transform(job.command, words.begin(),
                           [](const std::string& word) { return printable(shell_word(word)); });
    std::string text = fmt::format("$ {}\n", fmt::join(words, " "));
    for (std::size_t from = 0, to = 0; (to = job.script.find('\n', from)) != std::string::npos;
         from = to + 1) {
      text += printable(job.script.substr(from, to - from)) + '\n';
    }
    return text;
  };
  if (unfinished_.empty()) return describe(merge_job(""));
  return describe(array_job()) + '\n' + describe(merge_job("ARRAY_JOB_ID"));
}

void SlurmJobs::say(const std::string& line) const {
  if (!request_.quiet) fmt::print("{}\n", printable(line));
}

bool SlurmJobs::submit() const {
  const auto send = [](const Job& job) {
    write_file(job.file, job.script);
    SbatchReply reply = call_sbatch(job.command);
    if (reply.job_id.empty()) {
      throw InputError("sbatch printed no job number; see with squeue whether the job is queued");
    }
    return reply;
  };
  std::string array_id;
  if (!unfinished_.empty()) {
    array_id = send(array_job()).job_id;
    say(fmt::format("Job {} runs shard{} {} of {}.", array_id, unfinished_.size() > 1 ? "s" : "",
                    ranges_of(unfinished_), request_.shards));
  }
  const SbatchReply merge = send(merge_job(array_id));
  const std::string folder = request_.folder.string();
  if (!request_.wait && merge.status == 0) {
    say(fmt::format("Job {} merges the shards into {}", merge.job_id, folder));
    say(fmt::format("Logs are in {}/ there. If a shard is cut short, submit again with the same command.",
                    slurm_folder));
    return true;
  }
  // The job's status alone cannot tell: a killed job gives 1, as a broken promise does.
  const fs::path record = request_.folder / store::file_names::record;
  if (!fs::exists(record) || !store::read_record(record).complete) {
    throw InputError({folder},
                     fmt::format("job {} ended without merging the shards; see the logs in {}/ here, "
                                 "and submit again with the same command",
                                 merge.job_id, slurm_folder));
  }
  say(fmt::format("Job {} merged the shards into {}", merge.job_id, folder));
  say(fmt::format("{}The summary is in its log, in {}/ there.", merge.status == 0 ? "" : "The run failed. ",
                  slurm_folder));
  return merge.status == 0;
}

void SlurmJobs::test() const {
  const ScratchFolder scratch;
  const auto ask = [&](Job job) {
    job.command.back() = "--test-only";
    job.command.push_back((scratch.path() / job.file.filename()).string());
    write_file(job.command.back(), job.script);
    call_sbatch(job.command);
  };
  if (!unfinished_.empty()) ask(array_job());
  ask(merge_job(""));
  say("sbatch would accept the jobs. Nothing was submitted.");
}

}  // namespace starbench::cli
