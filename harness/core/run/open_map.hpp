#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "harness/core/judging/optima.hpp"
#include "harness/core/run/workload.hpp"

namespace starbench::core {

/// A map in use, with all that threads share on it. It is loaded by the first thread that needs it.
class OpenMap {
 public:
  struct Layer {
    Layer(const Space& its_space, std::span<const Query> queries, const OracleOptions& options);

    const Space& space;
    PreparedMap prepared;
    Optima optima;
    /// Near the timed queries, shuffled. None is itself timed, so a planner gains nothing by remembering it.
    std::vector<Query> warm_up_queries;
  };

  /// `slices` are the work to be done on it, from `first_position` in the run on. The experiment and the
  /// options must outlive it.
  OpenMap(const Experiment& experiment, Workload slices, std::uint64_t first_position,
          const OracleOptions& options)
      : experiment_(experiment),
        slices_(std::move(slices)),
        first_position_(first_position),
        options_(options) {}

  std::uint64_t first_position() const { return first_position_; }

  /// Call it, from any thread, before the functions below.
  void load();

  const std::shared_ptr<const LoadedMap>& loaded() const { return loaded_; }
  std::deque<Layer>& layers() { return layers_; }

 private:
  std::vector<Query> warm_up_queries(std::size_t layer, std::span<const Query> timed) const;

  const Experiment& experiment_;
  Workload slices_;
  std::uint64_t first_position_;
  const OracleOptions& options_;

  std::mutex loading_;
  std::shared_ptr<const LoadedMap> loaded_;
  std::deque<Layer> layers_;
};

}  // namespace starbench::core
