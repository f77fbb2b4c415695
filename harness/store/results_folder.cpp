#include "harness/store/results_folder.hpp"

#include <fmt/format.h>

#include "harness/store/drawn_outputs.hpp"
#include "harness/store/file_names.hpp"
#include "harness/store/same_run.hpp"
#include "harness/support/machine.hpp"
#include "harness/support/text.hpp"

namespace starbench::store {

namespace fs = std::filesystem;

namespace {

bool holds_results(const fs::path& folder) {
  return fs::is_regular_file(folder / file_names::record) && is_record(folder / file_names::record);
}

/// Leaves any file that is not ours, and then the folder too.
void remove_results(const fs::path& folder) {
  remove_drawn_outputs(folder);
  StoredMaps(folder).remove();
  for (const char* name : file_names::files) fs::remove(folder / name);
  if (fs::is_empty(folder)) fs::remove(folder);
}

}  // namespace

fs::path new_results_folder(const std::string& name) {
  const std::string stem = fmt::format("{}-{}", file_name_part(name), utc_now("%Y%m%d-%H%M%S"));
  fs::create_directories("results");
  fs::path folder = fs::path("results") / stem;
  for (int serial = 2; !fs::create_directory(folder); ++serial) {
    folder.replace_filename(fmt::format("{}-{}", stem, serial));
  }
  return folder;
}

ResultsFolder::ResultsFolder(fs::path folder, RunRecord record, IfPresent if_present)
    : folder_(std::move(folder)) {
  const fs::path replacement = folder_ / file_names::replacement;
  const bool resumes = if_present == IfPresent::resume;
  const bool present = holds_results(folder_);
  const bool replaces =
      present && (resumes ? holds_results(replacement) &&
                                !why_not_resumable(read_record(replacement / file_names::record), record)
                          : if_present == IfPresent::overwrite);
  if (present && !resumes && !replaces) {
    lock_rows(folder_);
    throw InputError({folder_.string()},
                     "this folder already holds results; name another with -o, replace them with "
                     "--overwrite, or finish an interrupted run with 'run --resume'");
  }
  if (replaces) earlier_rows_ = lock_rows(folder_);
  writer_ = std::make_unique<ResultsWriter>(replaces ? replacement : folder_, std::move(record), resumes);
  discards_replacement_ = replaces && !resumes;
}

ResultsFolder::~ResultsFolder() {
  try {
    if (discards_replacement_) remove_results(writer_->folder());
  } catch (const fs::filesystem_error&) {
    return;  // The error that ended the run matters more.
  }
}

Summary ResultsFolder::finish() {
  keep_unfinished();
  Summary summary = writer_->finish();
  if (earlier_rows_ && writer_->record().complete) replace_earlier_results();
  return summary;
}

void ResultsFolder::replace_earlier_results() {
  const fs::path& replacement = writer_->folder();
  remove_drawn_outputs(folder_);
  const StoredMaps maps(folder_);
  maps.remove();
  maps.keep_all(writer_->maps());
  for (const char* name : file_names::files) fs::rename(replacement / name, folder_ / name);
  remove_results(replacement);
  earlier_rows_.reset();
}

}  // namespace starbench::store
