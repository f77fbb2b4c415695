#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/core/experiment.hpp"
#include "harness/core/run/workload.hpp"

namespace starbench::store {

/// What run.json says of a run.
struct RunRecord {
  static constexpr int format = 2;

  struct Machine {
    std::string cpu;
    std::string version;
    std::string compiler;
    std::string flags;
    int threads = 1;
    /// Of the program's file.
    std::string program_hash;
    /// The shard that it worked on.
    std::uint32_t shard = 1;
    /// Its place in `all_parts`.
    std::uint32_t part = 0;
    friend bool operator==(const Machine&, const Machine&) = default;
  };
  struct VariantRecord {
    std::string name;
    /// As written. Empty for an outside planner.
    Settings settings;
    std::vector<std::string> command;
    /// The promise that the user gave in place of the derived one.
    std::optional<Guarantee> expect;
    /// 0 where a stored run does not say.
    double timeout_seconds = 0;
    double prepare_timeout_seconds = 0;
    Settings params;
    /// `command` before its params were filled in.
    std::vector<std::string> written_command;
    /// The hash of each file that holds the planner, by the word of the command that names it.
    std::map<std::string, std::string> code;
    core::Naming naming;
    /// As in core::PlannerCommand.
    bool is_function = false;

    const Settings& parameters() const { return command.empty() ? settings : params; }
  };
  /// One of the runs that were joined.
  struct Part {
    std::string name;
    std::string started;
    std::string suite_file;
    int repetitions = 1;
    std::string directory;
  };
  /// The part that has some variants' rows on an instance, and how that part knew the instance.
  struct Source {
    std::uint32_t part = 0;
    std::string map_name;
    core::Origin origin;
    std::set<std::uint32_t> variants;
  };
  struct InstanceRecord {
    std::string group;
    std::string map_name;
    std::string query_file;
    std::string map_hash;
    std::shared_ptr<const core::Geometry> geometry;
    /// In this run, so 0 for most instances of a shard.
    std::uint64_t query_count = 0;
    /// By variant, as resolved on this instance.
    std::vector<core::ResolvedVariant> variants;
    /// Empty unless the map was scaled.
    std::string scaling_note;
    /// Names the stored map.
    std::string content_hash;
    /// How its files were read.
    std::vector<std::string> notes;
    core::Origin origin;
    /// Empty unless runs were joined.
    std::vector<Source> sources;
    /// Format 1 has no content hash. `map_hash` then stands in, and says nothing of h values or measures.
    bool knows_content = true;

    bool was_asked(std::uint32_t variant) const;
  };

  std::string name;
  bool complete = false;
  /// UTC, in ISO 8601.
  std::string started;
  /// Empty for a run of `.scen` files.
  std::string suite_file;
  int repetitions = 1;
  /// Whether every row has its path.
  bool paths = false;
  core::Shard shard;
  /// Equal for runs of the same maps, queries and variants, wherever their files lie.
  std::string plan_hash;
  /// One, or one for each merged shard. Resuming on another machine adds one.
  std::vector<Machine> machines;
  std::vector<VariantRecord> variants;
  std::vector<InstanceRecord> instances;
  std::vector<core::InputFile> inputs;
  /// Empty unless runs were joined. Then each has its own suite, and `repetitions` is the fewest of any.
  std::vector<Part> parts;
  /// Where `run` was called, and those of its arguments that chose the experiment. Empty if unknown.
  std::string directory;
  std::vector<std::string> arguments;

  /// These take a run that was not joined as its own only part.
  std::vector<Part> all_parts() const;
  std::vector<Source> sources_of(const InstanceRecord& instance) const;

  std::uint64_t query_count() const {
    std::uint64_t count = 0;
    for (const InstanceRecord& instance : instances) count += instance.query_count;
    return count;
  }
};

std::string record_json(const RunRecord& record);

/// Throws InputError if the file is damaged, or of a newer format.
RunRecord read_record(const std::filesystem::path& file);

/// Whether starbench wrote the file, in any format.
bool is_record(const std::filesystem::path& file);

/// An outside planner as its suite names it, such as `python: mine.py:find_path`.
std::string planner_text(const std::vector<std::string>& command, bool is_function);

}  // namespace starbench::store
