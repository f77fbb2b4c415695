#include "harness/store/merging/merger.hpp"

#include <deque>

#include "harness/store/row_format.hpp"

namespace starbench::store {

Merger::Merger(const std::vector<std::filesystem::path>& folders) {
  std::vector<ShardSet> sets = runs_in(folders);
  if (sets.size() == 1) {
    only_ = std::move(sets.front());
    return;
  }
  for (ShardSet& set : sets) runs_.emplace_back(std::move(set));
  plan_ = plan_join(runs_);
}

void Merger::copy_to(ResultsWriter& writer) const {
  if (only_) return only_->copy_to(writer);
  for (const IndexedRun& run : runs_) {
    for (const std::filesystem::path& folder : run.shards().folders())
      writer.maps().keep_all(StoredMaps(folder));
  }
  copy_preparations(writer);
  for (std::uint32_t instance = 0; instance < plan_.supplies.size(); ++instance) copy_rows(instance, writer);
}

void Merger::copy_preparations(ResultsWriter& writer) const {
  std::vector<Preparations> by_run(runs_.size());
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    for (const std::filesystem::path& folder : runs_[run].shards().folders()) {
      const Preparations shard = StoredRun(folder).preparations();
      for (const auto& [map_hash, by_variant] : shard.by_map()) by_run[run].add(map_hash, by_variant);
    }
  }
  for (std::size_t instance = 0; instance < plan_.supplies.size(); ++instance) {
    const std::string& map_hash = record().instances[instance].map_hash;
    std::vector<core::Preparation> joined(record().variants.size());
    for (const JoinPlan::Supply& supply : plan_.supplies[instance]) {
      const auto found = by_run[supply.run].by_map().find(map_hash);
      if (found == by_run[supply.run].by_map().end()) continue;
      for (const auto& [joined_index, variant] : supply.variants)
        joined[joined_index] = found->second[variant];
    }
    writer.add_preparation(map_hash, joined);
  }
}

void Merger::copy_rows(std::uint32_t instance, ResultsWriter& writer) const {
  const RunRecord::InstanceRecord& joined = record().instances[instance];
  struct Feed {
    const InstanceRows* reader = nullptr;
    std::uint32_t variant = 0;
    /// Its lines name the instance as the joined run does, and so can stay as they are, in any format.
    bool keeps_lines = false;
  };
  std::deque<InstanceRows> readers;
  std::vector<Feed> feeds(record().variants.size());
  for (const JoinPlan::Supply& supply : plan_.supplies[instance]) {
    const IndexedRun& run = runs_[supply.run];
    const InstanceRows& reader = readers.emplace_back(run, supply.instance);
    const bool has_name = run.record().instances[supply.instance].map_name == joined.map_name;
    for (const auto& [joined_index, variant] : supply.variants)
      feeds[joined_index] = {&reader, variant, has_name};
  }

  const RowFormat format(record(), instance);
  std::vector<core::Row> rows(feeds.size());
  std::string lines;
  for (std::uint64_t query = 0; query < joined.query_count; ++query) {
    for (InstanceRows& reader : readers) reader.next_query();
    lines.clear();
    for (std::uint32_t joined_index = 0; joined_index < feeds.size(); ++joined_index) {
      const Feed& feed = feeds[joined_index];
      core::Row& row = rows[joined_index] =
          (feed.reader != nullptr ? *feed.reader : readers.front()).row(feed.variant);
      row.variant = joined_index;
      row.instance = instance;
      if (feed.reader == nullptr && row.status != core::Status::invalid_query)
        core::make_unasked(row, core::Status::not_run);
      if (feed.keeps_lines) {
        (lines += feed.reader->line(feed.variant)) += '\n';
      } else {
        format.append(row, lines);
      }
    }
    writer.add_rows(rows, lines);
  }
}

}  // namespace starbench::store
