#pragma once

#include <algorithm>
#include <optional>

#include "algorithms/registry/registry.hpp"
#include "harness/core/answer.hpp"
#include "harness/core/space/space.hpp"

namespace starbench::core {

/// What a variant needed on one map, besides the time of its searches. What was not measured is absent.
struct Preparation {
  std::optional<std::int64_t> time_ns;
  std::optional<std::uint64_t> bytes;
  /// Of one planner: a searcher's own memory, or an outside planner's peak resident memory.
  std::optional<std::uint64_t> working_bytes;

  void raise_to(const Preparation& other) {
    time_ns = std::max(time_ns, other.time_ns);
    bytes = std::max(bytes, other.bytes);
    working_bytes = std::max(working_bytes, other.working_bytes);
  }
  friend bool operator==(const Preparation&, const Preparation&) = default;
};

/// How the system has scheduled an outside planner. Only the difference of two readings means anything.
struct ProcessorUse {
  std::int64_t running_ns = 0;
  /// It, or the thread that asks it, was ready to run while others had the processors.
  std::int64_t waiting_ns = 0;
};

/// One variant, built in or outside, answering queries on one map after another, for one thread. Its calls
/// throw Cancelled if that thread's search is cancelled.
class Planner {
 public:
  struct Readiness {
    Preparation preparation;
    std::optional<Fault> fault;
  };

  struct Update {
    std::int64_t time_ns = 0;
    std::optional<Fault> fault;
  };

  virtual ~Planner() = default;

  /// `space` and `map` must live until the next call, or the planner's end. Throws Refusal if it declines.
  virtual Readiness prepare(const Space& space, PreparedMap& map, const Variant& variant) = 0;
  /// The same, for a map that will change.
  virtual Readiness prepare_for_changes(const Space& space, PreparedMap& map, const Variant& variant) {
    return prepare(space, map, variant);
  }
  /// Its map has become `space`, which must live until the next call. Returns nothing if it cannot take
  /// changes, and must be prepared anew.
  virtual std::optional<Update> change(const Space& /*space*/, std::span<const CellChange> /*changes*/) {
    return std::nullopt;
  }
  /// Overwrites `answer`. `observer` may be null, and sees nothing of an outside planner.
  virtual void answer(Query query, Answer& answer, Observer* observer) = 0;
  /// False after a fault, or anything else that may have left it in a state where it must be replaced.
  virtual bool is_usable() const = 0;

  virtual std::optional<std::uint64_t> working_bytes() = 0;
  virtual std::optional<ProcessorUse> processor_use() const { return std::nullopt; }
};

}  // namespace starbench::core
