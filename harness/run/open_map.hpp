#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "harness/run/workload.hpp"
#include "harness/verify/optima.hpp"

namespace starbench {

/// A map in use, with all that threads share on it. It is loaded by the first thread that needs it.
class OpenMap {
 public:
  struct Layer {
    Layer(const Domain& domain, std::span<const Query> queries, UseCache use_cache);
    PreparedMap prepared;
    Optima optima;
  };

  /// `slices` are the work to be done on it. The plan must outlive it.
  OpenMap(const Plan& plan, Workload slices, UseCache use_cache);

  /// Call it, from any thread, before the functions below.
  void load();
  const std::shared_ptr<const LoadedMap>& loaded() const { return loaded_; }
  std::deque<Layer>& layers() { return layers_; }

 private:
  const Plan& plan_;
  Workload slices_;
  UseCache use_cache_;
  std::mutex loading_;
  std::shared_ptr<const LoadedMap> loaded_;
  std::deque<Layer> layers_;
};

}  // namespace starbench
