#include "harness/store/optima_cache.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <utility>

#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"

namespace starbench::store {
namespace fs = std::filesystem;
namespace {

using Entry = core::OptimaCache::Entry;

struct Stored {
  Entry entry;
  std::uint64_t checksum;
};

std::pair<NodeId, NodeId> ends_of(const Entry& entry) { return {entry.start, entry.goal}; }

class CacheFile final : public core::OptimaCache {
 public:
  CacheFile(const fs::path& folder, const std::string& key);

  std::optional<Cost> find(NodeId start, NodeId goal) const override;
  void append(std::span<const Entry> entries) const override;

 private:
  std::uint64_t checksum(const Entry& entry) const;
  std::string bytes_of(std::span<const Entry> entries) const;
  void load();

  fs::path file_;
  std::uint64_t seed_;
  std::vector<Entry> entries_;
};

std::optional<fs::path> cache_folder() {
  const auto absolute_path_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? std::optional<fs::path>(value) : std::nullopt;
  };
  if (const auto cache = absolute_path_in("XDG_CACHE_HOME")) return *cache / "starbench";
  if (const auto home = absolute_path_in("HOME")) return *home / ".cache" / "starbench";
  return std::nullopt;
}

CacheFile::CacheFile(const fs::path& folder, const std::string& key) {
  const std::string hash = hash_of(key);
  file_ = folder / (hash + ".optima");
  seed_ = XXH3_64bits(hash.data(), hash.size());
  try {
    if (fs::is_regular_file(file_)) load();
  } catch (const std::runtime_error&) {
    // Whatever was read stands, and the rest is computed.
    return;
  }
}

std::uint64_t CacheFile::checksum(const Entry& entry) const {
  return XXH3_64bits_withSeed(&entry, sizeof entry, seed_);
}

std::string CacheFile::bytes_of(std::span<const Entry> entries) const {
  std::string bytes;
  for (const Entry& entry : entries) {
    const Stored stored{entry, checksum(entry)};
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
  }
  return bytes;
}

void CacheFile::load() {
  const std::string bytes = read_file(file_);
  for (std::size_t at = 0; at + sizeof(Stored) <= bytes.size(); at += sizeof(Stored)) {
    Stored stored{};
    std::memcpy(&stored, bytes.data() + at, sizeof stored);
    if (stored.checksum == checksum(stored.entry)) entries_.push_back(stored.entry);
  }
  std::ranges::stable_sort(entries_, {}, ends_of);
  // A half-written entry would put all later ones out of step.
  if (entries_.size() * sizeof(Stored) != bytes.size()) write_file(file_, bytes_of(entries_));
}

std::optional<Cost> CacheFile::find(NodeId start, NodeId goal) const {
  const std::pair ends(start, goal);
  const auto after = std::ranges::upper_bound(entries_, ends, {}, ends_of);
  if (after == entries_.begin() || ends_of(after[-1]) != ends) return std::nullopt;
  return after[-1].optimum;
}

void CacheFile::append(std::span<const Entry> entries) const {
  if (entries.empty()) return;
  std::error_code ignored;
  fs::create_directories(file_.parent_path(), ignored);
  const std::string bytes = bytes_of(entries);
  const int file = open(file_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return;
  std::ignore = write(file, bytes.data(), bytes.size());
  close(file);
}

}  // namespace

std::unique_ptr<core::OptimaCache> open_optima_cache(const std::string& key) {
  const std::optional<fs::path> folder = cache_folder();
  return folder ? std::make_unique<CacheFile>(*folder, key) : nullptr;
}

}  // namespace starbench::store
