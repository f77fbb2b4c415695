#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/results/row.hpp"

namespace starbench {

/// What run.json says of a run.
struct RunRecord {
  struct Machine {
    std::string cpu;
    std::string version;
    std::string compiler;
    std::string flags;
    int threads = 1;
  };
  struct VariantRecord {
    std::string name;
    /// As written. Empty for an outside planner.
    Settings settings;
    std::vector<std::string> command;
  };
  struct InstanceRecord {
    std::string group;
    std::string map_name;
    std::string query_file;
    std::string map_hash;
    /// Absent for a graph.
    std::optional<Rules> rules;
    std::vector<std::string> node_names;
    std::uint64_t query_count = 0;
    /// By variant, as resolved on this instance.
    std::vector<Variant> variants;
  };

  std::string name;
  bool complete = false;
  /// UTC, in ISO 8601.
  std::string started;
  /// Empty for a run of `.scen` files.
  std::string suite_file;
  int repetitions = 1;
  /// One, or one for each merged shard.
  std::vector<Machine> machines;
  std::vector<VariantRecord> variants;
  std::vector<InstanceRecord> instances;
  std::vector<InputFile> inputs;
};

/// A results folder, opened for reading. Throws InputError if it is not one, or is of a newer format.
class StoredRun {
 public:
  explicit StoredRun(std::filesystem::path folder);

  const std::filesystem::path& folder() const { return folder_; }
  const RunRecord& record() const { return record_; }

  /// Streams the rows by instance, then query, then variant. A query has a row for every variant.
  void for_each_row(const std::function<void(const Row&)>& visit) const;

  /// The map of an instance with failing rows, or of the first grid instance; absent for most others.
  std::optional<LoadedMap> stored_map(std::uint32_t instance) const;

 private:
  std::filesystem::path folder_;
  RunRecord record_;
};

}  // namespace starbench
