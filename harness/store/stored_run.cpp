#include "harness/store/stored_run.hpp"

#include <fmt/format.h>

#include <fstream>

#include "harness/store/file_names.hpp"
#include "harness/store/row_parser.hpp"
#include "harness/store/stored_maps.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace starbench::store {
namespace fs = std::filesystem;
namespace {

RunRecord record_in(const fs::path& folder) {
  if (fs::exists(folder / file_names::record)) return read_record(folder / file_names::record);
  throw InputError({folder.string()}, fmt::format("{}; name a folder that 'starbench run' wrote",
                                                  !fs::exists(folder)        ? "there is no such folder"
                                                  : fs::is_directory(folder) ? "this folder has no run.json"
                                                                             : "this is not a folder"));
}

}  // namespace

StoredRun::StoredRun(fs::path folder) : folder_(std::move(folder)), record_(record_in(folder_)) {}

void StoredRun::for_each_query(
    const std::function<void(std::span<const core::Row>, std::string_view)>& visit) const {
  const fs::path path = folder_ / file_names::rows;
  std::ifstream file(path, std::ios::binary);
  if (!file) throw_file_error(path, "read it");
  file.exceptions(std::ios::badbit);

  RowParser parser(record_);
  std::vector<core::Row> rows(record_.variants.size());
  std::string line;
  std::string lines;
  Location where{path.string()};
  const auto read_query = [&](std::uint32_t instance) {
    lines.clear();
    for (std::uint32_t variant = 0; variant < rows.size(); ++variant) {
      ++where.line;
      // In an unfinished run, a line is whole only once it has its newline.
      if (!std::getline(file, line) || (file.eof() && !record_.complete)) return false;
      if (!parser.parse(line, instance, variant, rows[variant]) || rows[variant].query != rows[0].query)
        return false;
      (lines += line) += '\n';
    }
    return true;
  };
  const auto damaged = [&](std::string_view what) {
    return InputError(where, fmt::format("{}; run.json promises {}, in order. Restore the file, or run again",
                                         what, counted(record_.query_count() * rows.size(), "row")));
  };

  for (std::uint32_t instance = 0; instance < record_.instances.size(); ++instance) {
    for (std::uint64_t i = 0; i < record_.instances[instance].query_count; ++i) {
      if (!read_query(instance)) {
        if (!record_.complete) return;
        throw damaged(file.eof() ? "the file stops here" : "this row is damaged or out of place");
      }
      visit(rows, lines);
    }
  }
  ++where.line;
  if (!(file >> std::ws).eof()) throw damaged("the file goes on past its last row");
}

Preparations StoredRun::preparations() const {
  return Preparations::read(folder_ / file_names::preparations, record_);
}

std::optional<core::LoadedMap> StoredRun::stored_map(std::uint32_t instance,
                                                     const std::string& map_state) const {
  return StoredMaps(folder_).read(record_.instances.at(instance), map_state);
}

}  // namespace starbench::store
