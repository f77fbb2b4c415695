#pragma once

#include <memory>
#include <vector>

#include "harness/core/run/open_map.hpp"
#include "harness/core/session.hpp"

namespace starbench::core {

/// One thread's session for each variant, kept ready between passes as far as memory allows.
class SessionSet {
 public:
  /// It is one of `threads` that share the memory. The experiment must outlive it.
  SessionSet(const Experiment& experiment, int threads);

  /// Lets go of the last map, if this is another.
  void turn_to(const std::shared_ptr<OpenMap>& map);

  /// The variant's session, turned to a layer of that map.
  Session& on_layer(std::size_t variant, std::size_t layer, const Variant& resolved);
  /// The variant's session, with a new planner on that map, which will change.
  Session& on_changing_map(std::size_t variant, const Variant& resolved);
  /// The layer that the variant's session was last on.
  std::size_t layer_of(std::size_t variant) const { return slots_[variant].layer; }

  /// Before a pass. A planner that fails in its warm-up gets no other on this map.
  void warm_up(std::size_t variant);
  /// Notes what the planner needed, and ends it if keeping it would take too much memory.
  void end_pass(std::size_t variant);
  /// The variant's next pass goes to a new planner, which cannot remember any answer.
  void end_planner(std::size_t variant) { slots_[variant].session.end_planner(); }

  /// Whether the variant has had a pass on this map, so that any preparing it does now is done again.
  bool has_run(std::size_t variant) const { return !slots_[variant].by_layer.empty(); }
  /// By variant, on this map.
  std::vector<Preparation> preparations() const;

 private:
  struct Slot {
    /// Declared before the session, which it must outlive. Null while the session keeps a map that changes.
    std::shared_ptr<OpenMap> map;
    Session session;
    std::size_t layer = 0;
    Settings settings;
    bool fails_in_warm_up = false;
    std::vector<Preparation> by_layer;
    std::uint64_t held_bytes = 0;
  };

  void release(std::size_t variant);

  const Experiment& experiment_;
  int threads_;
  std::shared_ptr<OpenMap> map_;
  std::vector<Slot> slots_;
  /// By the built-in planners together.
  std::uint64_t held_bytes_ = 0;
};

}  // namespace starbench::core
