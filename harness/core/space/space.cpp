#include "harness/core/space/space.hpp"

#include <fmt/format.h>

#include "harness/core/space/drawing.hpp"

namespace starbench::core {

PathCheck Space::check(Query query, std::span<const Position> path) const {
  if (path.empty()) return {"the path is empty"};
  const auto wrong_end = [&](std::string_view verb, std::size_t index, std::string_view name, Point end) {
    return PathCheck{fmt::format("the path {} at {}, not at the {} {}", verb,
                                 geometry_->place_text(path[index]), name, geometry_->place_text(end)),
                     {index, index}};
  };
  if (!is_at(path.front(), query.start)) return wrong_end("begins", 0, "start", query.start);
  if (!is_at(path.back(), query.goal)) return wrong_end("ends", path.size() - 1, "goal", query.goal);
  if (!is_open(query.start)) return {"the path begins on a blocked cell or off the map"};
  return walk(path);
}

std::unique_ptr<Drawing> Space::drawing() const { return std::make_unique<Drawing>(*this); }

std::string Space::too_long(std::uint64_t steps) const {
  return steps > most_steps() ? fmt::format("the path has more than {} steps", most_steps())
                              : "the path goes round so often that its cost overflows";
}

}  // namespace starbench::core
