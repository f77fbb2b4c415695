#pragma once

#include <memory>
#include <vector>

#include "harness/results/preparation.hpp"
#include "harness/run/open_map.hpp"
#include "harness/run/solver.hpp"

namespace starbench {

/// One thread's solver for each variant, kept ready between passes as far as memory allows.
class SolverSet {
 public:
  /// It is one of `threads` that share the memory. The plan and registry must outlive it.
  SolverSet(const Plan& plan, const Registry& registry, int threads);

  /// Lets go of the last map, if this is another.
  void turn_to(const std::shared_ptr<OpenMap>& map);
  /// The variant's solver, set up on a layer of that map. A built-in one that is new there first answers
  /// `warm_up`, if given, so that its first timed query pays for no more allocation than the rest.
  Solver& ready(std::size_t variant, std::size_t layer, const Variant& resolved,
                std::optional<Query> warm_up);
  /// The layer that the variant's solver was last on.
  std::size_t layer_of(std::size_t variant) const { return seats_[variant].layer; }
  /// Ends a pass.
  void rest(std::size_t variant);

  /// By variant, on this map.
  std::vector<Preparation> preparations() const;

 private:
  struct Seat {
    /// Declared before the solver, which it must outlive.
    std::shared_ptr<OpenMap> map;
    std::unique_ptr<Solver> solver;
    std::size_t layer = 0;
    Settings settings;
    std::vector<PreprocessingCost> cost_by_layer;
    std::size_t working_bytes = 0;
  };

  void release(std::size_t variant);

  const Plan& plan_;
  const Registry& registry_;
  int threads_;
  std::shared_ptr<OpenMap> map_;
  std::vector<Seat> seats_;
};

}  // namespace starbench
