#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/core/cause.hpp"
#include "harness/core/space/space.hpp"

namespace starbench::core {

/// The cause of a failure that a new planner, asked that query first, does not repeat.
inline constexpr std::string_view earlier_query_cause = "it fails only after an earlier query";

/// A mistake that a planner may have made in reading the map or in writing its path. One answer can fit any
/// of them by luck, so a suspect only says what the mistake must lead to. Whether a planner has made it is
/// settled by asking it more.
struct Suspect {
  /// Without its evidence.
  Cause cause;
  /// The map as such a planner sees it, if that differs. It is given any kind of space, returns those that it
  /// does not concern as they are, and may throw Refusal.
  std::function<std::shared_ptr<const Space>(std::shared_ptr<const Space>)> reread;
  /// The keys with which a suite would have its maps reread so, if there are any.
  std::vector<SuiteKey> keys;
  /// What each of its illegal paths, which are not empty, must show on that map. Without this, each of its
  /// answers must be right there.
  std::function<bool(const Space&, Query, const Path&)> symptom;
  /// Some paths with the symptom pass for legal ones that are too long.
  bool can_look_legal = false;
  /// The path that it meant, where the symptom arises only in writing that down.
  std::function<Path(Query, Path)> mend;
  /// A search over the steps of the reread map acts as such a planner would, so this mistake can be looked
  /// for together with others.
  bool combines = false;
  /// Replaces the cause's text when the planner has other mistakes too, if that text would claim too much.
  std::string text_in_part;
};

inline bool is_legal(const Space& space, Query query, const Path& path) {
  return space.check(query, path).fault.empty();
}

/// Whether a path that is not empty is legal between its own ends.
inline bool is_walkable(const Space& space, const Path& path) {
  const Query ends{nearest_point(path.front()), nearest_point(path.back())};
  return space.is_open(ends.start) && space.is_open(ends.goal) && is_legal(space, ends, path);
}

}  // namespace starbench::core
