#pragma once

#include <fstream>

#include "harness/store/merging/shard_set.hpp"
#include "harness/store/row_parser.hpp"

namespace starbench::store {

/// A run whose instances can be read in any order. Its size follows the instances and variants, not the rows.
class IndexedRun {
 public:
  /// Queries of one instance that lie together in one shard's rows.
  struct Stretch {
    std::size_t shard = 0;
    std::uint64_t offset = 0;
    std::uint64_t queries = 0;
  };
  struct Contents {
    std::vector<Stretch> stretches;
    /// Digests of the queries, and by variant of its answers less their times.
    std::size_t queries = 0;
    std::vector<std::size_t> answers;
  };

  /// Reads every row once. Throws InputError if one is damaged.
  explicit IndexedRun(ShardSet shards);

  const ShardSet& shards() const { return shards_; }
  const RunRecord& record() const { return shards_.record(); }
  /// For messages.
  std::string name() const { return shards_.folders().front().string(); }
  const Contents& contents(std::size_t instance) const { return contents_[instance]; }

 private:
  ShardSet shards_;
  std::vector<Contents> contents_;
};

/// Steps through the queries of one instance. The run must outlive it.
class InstanceRows {
 public:
  InstanceRows(const IndexedRun& run, std::uint32_t instance);

  /// Comes before the first query too. Throws InputError if the rows have changed since they were indexed.
  void next_query();
  const core::Row& row(std::uint32_t variant) const { return rows_[variant]; }
  /// Without its newline.
  const std::string& line(std::uint32_t variant) const { return lines_[variant]; }

 private:
  const IndexedRun& run_;
  std::uint32_t instance_;
  RowParser parser_;
  std::ifstream file_;
  std::size_t next_stretch_ = 0;
  std::uint64_t left_in_stretch_ = 0;
  std::vector<core::Row> rows_;
  std::vector<std::string> lines_;
};

}  // namespace starbench::store
