#include "harness/store/outputs.hpp"

#include <algorithm>

#include "harness/store/file_names.hpp"
#include "harness/store/run_record.hpp"
#include "harness/support/files.hpp"

namespace starbench::store {

namespace fs = std::filesystem;

void check_is_no_result(const fs::path& file) {
  std::error_code absent;
  const fs::path real = fs::canonical(file, absent);
  if (absent) return;
  const bool is_map = real.parent_path().filename() == file_names::maps && real.extension() == ".cbor";
  if (!is_map && std::ranges::count(file_names::files, real.filename()) == 0) return;
  const fs::path record = (is_map ? real.parent_path() : real).parent_path() / file_names::record;
  if (fs::is_regular_file(record) && is_record(record)) {
    throw InputError({file.string()}, "this is one of a run's own files; name another file to write");
  }
}

void write_output(const fs::path& file, std::string_view bytes) {
  check_is_no_result(file);
  write_file(file, bytes);
}

}  // namespace starbench::store
