#include "harness/spaces/cells/testing/cell_episodes.hpp"

#include <algorithm>

namespace starbench::spaces {
namespace {

class EpisodeMaker {
 public:
  EpisodeMaker(const CellTestMap& map, std::span<const Query> fresh, Random& random)
      : draft_{map, {fresh.front()}}, now_(map), fresh_(fresh), random_(random) {}

  core::Trial make() && {
    for (int rounds = core::draw_between(random_, 1, 6); rounds > 0; --rounds) {
      const Query query = next_query();
      if (draft_.changes.empty() || random_.chance(0.8)) add_changes(query);
      for (const Point end : {query.start, query.goal}) set(end, true);
      draft_.queries.push_back(query);
    }
    return std::move(draft_).finish();
  }

 private:
  Point near(Point cell, int reach) {
    return {std::clamp(cell.x + core::draw_between(random_, -reach, reach), 0, now_.width - 1),
            std::clamp(cell.y + core::draw_between(random_, -reach, reach), 0, now_.height - 1)};
  }

  /// A change matters only near the path, which is mostly near the line between its ends.
  Point on_the_way(Query query) {
    const int sixteenths = core::draw_between(random_, 1, 15);
    return near({query.start.x + (query.goal.x - query.start.x) * sixteenths / 16,
                 query.start.y + (query.goal.y - query.start.y) * sixteenths / 16},
                1);
  }

  Query next_query() {
    const Query last = draft_.queries.back();
    const Query fresh = fresh_[random_.below(fresh_.size())];
    const Query earlier = draft_.queries[random_.below(draft_.queries.size())];
    const Query onward{near(last.start, 1), last.goal};
    return core::draw_one_of(random_, {last, last, last, earlier, onward, onward,
                                       Query{fresh.start, last.goal}, Query{last.start, fresh.goal}, fresh});
  }

  void set(Point cell, bool open) {
    if ((now_.at(cell) != CellTestMap::wall) == open) return;
    now_.at(cell) = open ? CellTestMap::plain : CellTestMap::wall;
    draft_.changes.push_back({draft_.queries.size(), cell, open});
  }

  /// Single cells, a door that swings back, or a wall or a clearing of several cells.
  void add_changes(Query query) {
    const auto flip = [&](Point cell) {
      if (cell != query.start && cell != query.goal) set(cell, now_.at(cell) == CellTestMap::wall);
    };
    const int style = random_.below(6);
    if (style == 0 && !draft_.changes.empty()) {
      flip(draft_.changes[random_.below(draft_.changes.size())].cell);
    } else if (style == 1) {
      const Point corner = on_the_way(query);
      const Point other = near(corner, 3);
      const bool open = random_.chance(0.5);
      for (int y = std::min(corner.y, other.y); y <= std::max(corner.y, other.y); ++y) {
        for (int x = std::min(corner.x, other.x); x <= std::max(corner.x, other.x); ++x) {
          if ((now_.at({x, y}) == CellTestMap::wall) == open) flip({x, y});
        }
      }
    } else {
      for (int cells = core::draw_between(random_, 1, 3); cells > 0; --cells) {
        flip(random_.chance(0.7) ? on_the_way(query) : now_.any_cell(random_));
      }
    }
  }

  CellDraft draft_;
  /// Says only which cells are open after the changes so far.
  CellTestMap now_;
  std::span<const Query> fresh_;
  Random& random_;
};

}  // namespace

core::Trial episode_on(const CellTestMap& map, std::span<const Query> fresh, Random& random) {
  return EpisodeMaker(map, fresh, random).make();
}

}  // namespace starbench::spaces
