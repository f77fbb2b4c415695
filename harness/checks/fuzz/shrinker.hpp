#pragma once

#include <functional>

#include "harness/checks/fuzz/script.hpp"

namespace starbench::checks {

/// The first wrong answer that a script brings out, if any.
using Player = std::function<std::optional<WrongAnswer>(const Script&)>;

/// Simplifies `wrong` until no map, query or change can go, and no map can be simplified, without the script
/// passing. Like Zeller and Hildebrandt's delta debugging (2002), it tries long runs of parts first.
///
/// Returns false if it stopped before that: at `deadline_ns`, or because a large map had stopped shrinking.
bool shrink(WrongAnswer& wrong, const Player& player, std::int64_t deadline_ns);

}  // namespace starbench::checks
