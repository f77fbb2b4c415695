#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "harness/input/suite/map_source.hpp"

namespace starbench::input {

/// Holds one map at a time while a suite is planned, so that memory does not grow with the suite. Each
/// instance keeps a loader, which reads its map again when the run needs it.
class MapCache {
 public:
  struct CachedMap {
    std::shared_ptr<const SourcedMap> map;
    std::string hash;
    std::string content_hash;
    /// Instances of one map share it for as long as any of them holds it.
    std::function<std::shared_ptr<const core::LoadedMap>()> load;
  };

  /// The result lasts until the next call.
  const CachedMap& open(const MapSource& source);
  /// An experiment's only map would be loaded again at once, so its loader keeps it.
  void keep_only_map();

 private:
  class Loader;
  std::map<std::string, std::shared_ptr<Loader>> loaders_;
  std::shared_ptr<Loader> open_loader_;
  CachedMap open_;
};

}  // namespace starbench::input
