#include "harness/store/merging/indexed_run.hpp"

#include <boost/container_hash/hash.hpp>

#include "harness/store/file_names.hpp"

namespace starbench::store {
namespace {

void add_to_digests(IndexedRun::Contents& contents, std::span<const core::Row> rows,
                    const core::Geometry& geometry) {
  const core::Row& first = rows.front();
  boost::hash_combine(contents.queries, first.query);
  for (const Point end : {first.ends.start, first.ends.goal})
    boost::hash_combine(contents.queries, geometry.place_text(position_of(end)));
  contents.answers.resize(rows.size());
  for (const core::Row& row : rows) {
    std::size_t& digest = contents.answers[row.variant];
    boost::hash_combine(digest, static_cast<int>(row.status));
    // As a float, so that builds may round a sum differently.
    boost::hash_combine(digest, static_cast<float>(row.cost.value_or(-1)));
    boost::hash_combine(digest, row.measured(core::expanded_metric).value_or(-1));
  }
}

}  // namespace

IndexedRun::IndexedRun(ShardSet shards) : shards_(std::move(shards)), contents_(record().instances.size()) {
  for (std::size_t shard = 0; shard < shards_.folders().size(); ++shard) {
    std::uint64_t offset = 0;
    const StoredRun stored(shards_.folders()[shard]);
    stored.for_each_query([&](std::span<const core::Row> rows, std::string_view lines) {
      Contents& contents = contents_[rows.front().instance];
      if (contents.stretches.empty() || contents.stretches.back().shard != shard)
        contents.stretches.push_back({shard, offset});
      ++contents.stretches.back().queries;
      offset += lines.size();
      add_to_digests(contents, rows, *record().instances[rows.front().instance].geometry);
    });
  }
}

InstanceRows::InstanceRows(const IndexedRun& run, std::uint32_t instance)
    : run_(run),
      instance_(instance),
      parser_(run.record()),
      rows_(run.record().variants.size()),
      lines_(rows_.size()) {}

void InstanceRows::next_query() {
  if (left_in_stretch_ == 0) {
    const IndexedRun::Stretch& stretch = run_.contents(instance_).stretches.at(next_stretch_++);
    file_ = std::ifstream(run_.shards().folders()[stretch.shard] / file_names::rows, std::ios::binary);
    file_.seekg(static_cast<std::streamoff>(stretch.offset));
    left_in_stretch_ = stretch.queries;
  }
  --left_in_stretch_;
  for (std::uint32_t variant = 0; variant < rows_.size(); ++variant) {
    if (!std::getline(file_, lines_[variant]) ||
        !parser_.parse(lines_[variant], instance_, variant, rows_[variant])) {
      throw InputError({run_.name()}, "its rows changed while they were being merged; merge again");
    }
  }
}

}  // namespace starbench::store
