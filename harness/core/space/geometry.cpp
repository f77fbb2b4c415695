#include "harness/core/space/geometry.hpp"

#include "harness/core/space/testing/probe_kit.hpp"
#include "harness/core/space/testing/suspect.hpp"
#include "harness/core/space/testing/trial.hpp"

namespace starbench::core {
namespace {

Path turned_round(Query /*query*/, Path path) {
  std::ranges::reverse(path);
  return path;
}

Path with_start(Query query, Path path) {
  path.insert(path.begin(), position_of(query.start));
  return path;
}

Suspect miswritten(Cause cause, Path (*mend)(Query, Path)) {
  return {.cause = std::move(cause),
          .symptom = [mend](const Space& space, Query query,
                            const Path& path) { return is_legal(space, query, mend(query, path)); },
          .mend = mend};
}

bool stops_short(const Space& space, Query query, const Path& path) {
  return path.front() == position_of(query.start) && is_walkable(space, path);
}

}  // namespace

std::unique_ptr<TrialGenerator> Geometry::generator(const LoadSpace& /*load*/) const { return nullptr; }

std::vector<Suspect> Geometry::suspects() const {
  return {miswritten({.name = "reversed-path",
                      .text = "the path runs from the goal to the start",
                      .fix = "Reverse the list that following the parents gives."},
                     turned_round),
          miswritten({.name = "no-start",
                      .text = "the path leaves out the start",
                      .fix = "Add the start after the loop that follows the parents."},
                     with_start),
          {.cause = {.name = "stops-short",
                     .text = "the path stops short of the goal",
                     .fix = "End each path with the goal, and return none if the goal was not reached."},
           .symptom = stops_short}};
}

ProbeKit Geometry::probe_kit(const Space& /*sample*/) const { return {}; }

}  // namespace starbench::core
