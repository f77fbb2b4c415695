#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "harness/core/answer.hpp"
#include "harness/core/space/space.hpp"
#include "harness/planners/failure.hpp"
#include "harness/planners/rectangles.hpp"

namespace starbench::planners {

// Each message is a line of JSON, with its newline.
std::string map_message(const core::Space& space, const Settings& params);
/// `more` says that another comes before the next query.
std::string change_message(const core::Space& space, Rectangle cells, bool more);
std::string query_message(const core::Space& space, Query query);

/// A planner's reply to a map, or to a change.
struct MapReply {
  /// Why it declines the map, if it does.
  std::optional<std::string> refusal;
  bool uses_weights = false;
  bool takes_changes = false;
};

/// Reads planners' replies. Both functions throw PlannerFailure for a line that the protocol does not allow.
class ReplyReader {
 public:
  ReplyReader();
  ~ReplyReader();

  MapReply read_ready(std::string_view line);
  /// Overwrites `answer`, but for its round trip. The path goes in its `waypoints`.
  void read_answer(std::string_view line, const core::Space& space, Query query, core::Answer& answer);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace starbench::planners
