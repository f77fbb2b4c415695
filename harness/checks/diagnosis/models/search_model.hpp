#pragma once

#include <vector>

#include "harness/core/space/testing/probe_kit.hpp"
#include "harness/core/space/testing/suspect.hpp"

namespace starbench::checks {

/// A best-first search, with a switch for each thing that planners do differently or wrongly. The defaults
/// are those of a correct A*. It leaves open what no textbook settles, such as the order of ties.
struct SearchModel {
  enum class Rounding : std::uint8_t { none, down, nearest };
  /// What a cheaper route to a queued node does.
  enum class Update : std::uint8_t {
    requeues,
    is_ignored,
    keeps_key,            ///< g and the parent change, but the node keeps its place in the queue.
    changes_key_in_heap,  ///< The key changes too, inside a heap that is not told.
    changes_key_in_list,  ///< The same in a sorted list.
    changes_key_and_requeues,
    keeps_parent,
    even_if_dearer,
  };
  /// What a cheaper route to an expanded node does. All three are correct with a consistent heuristic.
  enum class Closed : std::uint8_t { is_final, relinks, reopens };
  enum class Stop : std::uint8_t {
    at_goal,
    when_goal_is_queued,
    // Two-sided: when one side generates, or takes from its queue, a node that the other has reached or
    // expanded.
    generates_reached,
    generates_expanded,
    takes_reached,
    takes_expanded,
  };
  /// Which side of a two-sided search moves next.
  enum class Turn : std::uint8_t { alternates, smaller_queue, lower_key };
  enum class Priority : std::uint8_t {
    g_plus_h,
    sums_estimates,  ///< The parent's priority stands in for its g.
    h_of_parent,
    h_alone,
  };
  /// The heuristic's factor is `likeliest`, or else between the other two.
  struct Factor {
    double least = 1;
    double likeliest = 1;
    double most = 1;
  };

  /// How it misreads the map, in order.
  std::vector<const core::Suspect*> readings;
  Rounding step_rounding = Rounding::none;
  Rounding key_rounding = Rounding::none;

  const core::Distance* distance = nullptr;
  bool scales_by_lightest = true;
  Factor factor;
  Priority priority = Priority::g_plus_h;

  Update update = Update::requeues;
  Closed closed = Closed::is_final;
  Stop stop = Stop::at_goal;
  Turn turn = Turn::alternates;

  bool is_two_sided() const { return stop >= Stop::generates_reached; }
  bool corrupts_queue() const {
    return update >= Update::changes_key_in_heap && update <= Update::changes_key_and_requeues;
  }
  /// Its answers hang on so many small choices that a few tries may not find those that a planner made.
  bool is_erratic() const { return is_two_sided() || corrupts_queue(); }
};

}  // namespace starbench::checks
