#include "harness/input/suite/map_cache.hpp"

#include <mutex>

#include "harness/support/hash.hpp"

namespace starbench::input {

namespace {

std::string hash_of_layers(const core::LoadedMap& map) {
  std::string hashes;
  for (const auto& layer : map.layers) hashes += layer->hash();
  return map.layers.size() == 1 ? hashes : hash_of(std::string_view(hashes));
}

}  // namespace

class MapCache::Loader {
 public:
  explicit Loader(MapSource source) : source_(std::move(source)) {}

  std::shared_ptr<const SourcedMap> load() {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const SourcedMap> map = in_use_.lock();
    try {
      if (!map) in_use_ = map = std::make_shared<const SourcedMap>(source_.read());
    } catch (const Refusal& refusal) {
      throw InputError(source_.where, refusal.what());
    }
    return map;
  }

  void keep() { kept_ = load(); }

 private:
  MapSource source_;
  std::mutex mutex_;
  std::weak_ptr<const SourcedMap> in_use_;
  std::shared_ptr<const SourcedMap> kept_;
};

const MapCache::CachedMap& MapCache::open(const MapSource& source) {
  std::shared_ptr<Loader>& loader =
      loaders_[source.key.empty() ? std::to_string(loaders_.size()) : source.key];
  if (!loader) loader = std::make_shared<Loader>(source);
  if (loader != open_loader_) {
    open_.map.reset();
    open_.map = loader->load();
    open_.hash = hash_of_layers(*open_.map);
    open_.content_hash = open_.map->layers.front()->content_hash(open_.hash);
    open_.load = [loader] { return loader->load(); };
    open_loader_ = loader;
  }
  return open_;
}

void MapCache::keep_only_map() {
  if (loaders_.size() == 1) open_loader_->keep();
}

}  // namespace starbench::input
