#include "harness/store/results_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/store/drawn_outputs.hpp"
#include "harness/store/file_names.hpp"
#include "harness/store/same_run.hpp"
#include "harness/support/clock.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace starbench::store {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_unwritten_bytes = 1 << 20;
/// Waiting for the disk can take longer than a short run does, and that is quickly repeated.
constexpr std::int64_t shortest_synced_run_ns = 2'000'000'000;

/// Makes the folder, and returns the path of its rows.
fs::path prepare_folder(const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError({folder.string()}, "this is not a folder; name one with -o");
  }
  fs::create_directories(folder);
  for (const char* name : file_names::files) {
    const fs::path file = folder / name;
    // A run that was killed as it began leaves only an empty file of rows.
    if (!fs::exists(file) || fs::is_empty(file)) continue;
    if (fs::exists(folder / file_names::record) && is_record(folder / file_names::record)) break;
    throw InputError({file.string()},
                     "starbench does not know this file as its own, and will not replace it; "
                     "move it, or name another folder with -o");
  }
  return folder / file_names::rows;
}

}  // namespace

std::unique_ptr<AppendFile> lock_rows(const fs::path& folder) {
  auto rows = std::make_unique<AppendFile>(prepare_folder(folder));
  if (!rows->try_lock()) {
    throw InputError({folder.string()},
                     "another run is writing this folder; wait for it, or name another with -o");
  }
  return rows;
}

ResultsWriter::ResultsWriter(fs::path folder, RunRecord record, bool resumes)
    : folder_(std::move(folder)),
      record_(std::move(record)),
      rows_(lock_rows(folder_)),
      maps_(folder_),
      summariser_(record_),
      opened_ns_(now_ns()) {
  if (resumes && fs::exists(folder_ / file_names::record)) {
    resume();
  } else {
    start_afresh();
  }

  // Writing them anew drops any line that a kill has torn.
  const std::string lines = preparations_.lines();
  write_file(folder_ / file_names::preparations, lines);
  preparation_lines_ = std::make_unique<AppendFile>(folder_ / file_names::preparations);
  preparation_lines_->cut_to(lines.size());
}

void ResultsWriter::remove_derived_files() const {
  if (!fs::exists(folder_ / file_names::record)) return;
  fs::remove(folder_ / file_names::summary);
  remove_drawn_outputs(folder_);
}

void ResultsWriter::start_afresh() {
  remove_derived_files();
  fs::remove(folder_ / file_names::preparations);
  maps_.remove();
  rows_->cut_to(0);
  record_.complete = false;
  write_file(folder_ / file_names::record, record_json(record_));
}

void ResultsWriter::resume() {
  const StoredRun stored(folder_);
  const RunRecord& earlier = stored.record();
  if (const std::optional<std::string> change = why_not_resumable(earlier, record_)) {
    throw InputError(
        {folder_.string()},
        fmt::format("cannot resume, because {}; start again with --overwrite, or in another folder",
                    *change));
  }
  std::uint64_t whole_bytes = 0;
  stored.for_each_query([&](std::span<const core::Row> rows, std::string_view lines) {
    summariser_.add_query(rows);
    ++queries_written_;
    whole_bytes += lines.size();
  });
  preparations_ = stored.preparations();

  const RunRecord::Machine here = record_.machines.front();
  record_.machines = earlier.machines;
  record_.started = earlier.started;
  if (earlier.complete) return;
  if (std::ranges::count(record_.machines, here) == 0) record_.machines.push_back(here);
  remove_derived_files();
  rows_->cut_to(whole_bytes);
  write_file(folder_ / file_names::record, record_json(record_));
}

void ResultsWriter::add_preparation(const std::string& map_hash,
                                    const std::vector<core::Preparation>& by_variant) {
  if (preparations_.add(map_hash, by_variant)) preparation_lines_->append(preparations_.line(map_hash));
}

void ResultsWriter::add_rows(std::span<const core::Row> rows, std::string_view lines) {
  const std::size_t variants = record_.variants.size();
  for (std::size_t i = 0; i < rows.size(); i += variants) summariser_.add_query(rows.subspan(i, variants));
  queries_written_ += rows.size() / variants;
  unwritten_ += lines;
  if (unwritten_.size() > most_unwritten_bytes) flush();
}

void ResultsWriter::flush() {
  rows_->append(unwritten_);
  unwritten_.clear();
}

Summary ResultsWriter::finish() {
  flush();
  if (now_ns() - opened_ns_ > shortest_synced_run_ns) rows_->sync();
  record_.complete = queries_written_ == record_.query_count();
  Summary summary = summariser_.summary(preparations_);
  write_file(folder_ / file_names::summary, summary_json(summary, record_));
  write_file(folder_ / file_names::record, record_json(record_));
  return summary;
}

}  // namespace starbench::store
