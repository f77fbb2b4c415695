#include "harness/store/stored_maps.hpp"

#include <algorithm>

#include "harness/store/file_names.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"

namespace starbench::store {
namespace fs = std::filesystem;
namespace {

constexpr const char* extension = ".cbor";
constexpr std::size_t most_files = 50;
constexpr std::uintmax_t most_bytes = 64'000'000;

bool is_named_by_hash(const fs::path& file) {
  const std::string stem = file.stem().string();
  return file.extension() == extension && stem.size() == 32 &&
         stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

StoredMaps::StoredMaps(const fs::path& results_folder) : folder_(results_folder / file_names::maps) {}

fs::path StoredMaps::file_for(const std::string& content_hash) const {
  return folder_ / (file_name_part(content_hash) + extension);
}

std::vector<fs::path> StoredMaps::files() const {
  std::vector<fs::path> found;
  if (!fs::is_directory(folder_)) return found;
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    if (is_named_by_hash(file)) found.push_back(file);
  }
  return found;
}

bool StoredMaps::wants(const fs::path& file) const {
  if (fs::exists(file)) return false;
  const std::vector<fs::path> kept = files();
  std::uintmax_t bytes = 0;
  for (const fs::path& other : kept) bytes += fs::file_size(other);
  return kept.size() < most_files && bytes < most_bytes;
}

void StoredMaps::keep(const std::string& content_hash, const core::LoadedMap& map) const {
  const fs::path file = file_for(content_hash);
  if (!wants(file)) return;
  Json layers = Json::array();
  for (const auto& layer : map.layers) {
    layers.push_back(layer->stored());
    if (layers.back().is_null()) return;
  }
  std::string bytes;
  Json::to_cbor(layers, bytes);
  write_file(file, bytes);
}

void StoredMaps::keep_all(const StoredMaps& other) const {
  for (const fs::path& source : other.files()) {
    if (const fs::path file = folder_ / source.filename(); wants(file)) write_file(file, read_file(source));
  }
}

std::optional<core::LoadedMap> StoredMaps::read(const RunRecord::InstanceRecord& instance,
                                                const std::string& map_state) const {
  const fs::path file = file_for(map_state.empty() ? instance.content_hash : map_state);
  if (!fs::exists(file)) return std::nullopt;
  try {
    core::LoadedMap map;
    for (const Json& layer : Json::from_cbor(read_file(file))) {
      map.layers.push_back(instance.geometry->restore(layer));
    }
    return map.layers.empty() ? std::nullopt : std::optional(std::move(map));
  } catch (const Json::exception&) {
    throw InputError({file.string()}, "this stored map is damaged; remove it to go on without its pictures");
  }
}

void StoredMaps::remove() const {
  const std::vector<fs::path> kept = files();
  for (const fs::path& file : kept) fs::remove(file);
  if (!kept.empty() && !fs::is_symlink(folder_) && fs::is_empty(folder_)) fs::remove(folder_);
}

}  // namespace starbench::store
