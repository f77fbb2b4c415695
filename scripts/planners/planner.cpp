// A planner for starbench: A* on a grid. Put your own search in `Planner::find_path`.
// Build it with:  c++ -std=c++17 -O2 planner.cpp -o planner
// Standard output is for replies. Print anything else to standard error.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <queue>
#include <utility>

#include "planner_protocol.hpp"

namespace {

using planner_protocol::Cell;

class Planner {
 public:
  explicit Planner(planner_protocol::Map map) : map_(std::move(map)) {
    // With "4" there are never enough.
    const std::map<std::string, int> sides{{"4", 3}, {"8", 2}, {"8-cut-one", 1}, {"8-cut-any", 0}};
    open_sides_needed_ = sides.at(map_.moves);
    if (map_.weights.empty()) map_.weights.assign(map_.open.size(), 1);
    for (const double weight : map_.weights) {
      if (weight > 0) lightest_ = std::min(lightest_, weight);
    }
  }

  /// The cells from start to goal, or none.
  std::vector<Cell> find_path(Cell start, Cell goal, long long& expanded) const {
    std::vector<Node> nodes(map_.open.size());
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    nodes[index(start)].g = 0;
    queue.emplace(0, index(start));
    while (!queue.empty()) {
      const int at = queue.top().second;
      queue.pop();
      if (at == index(goal)) return path_to(at, nodes);
      if (std::exchange(nodes[at].closed, true)) continue;
      ++expanded;
      for_each_step(cell(at), [&](Cell to, double cost) {
        Node& node = nodes[index(to)];
        if (node.closed || nodes[at].g + cost >= node.g) return;
        node = {nodes[at].g + cost, at, false};
        queue.emplace(node.g + estimate(to, goal), index(to));
      });
    }
    return {};
  }

 private:
  struct Node {
    double g = HUGE_VAL;
    int parent = -1;
    bool closed = false;
  };

  int index(Cell c) const { return c.y * map_.width + c.x; }
  Cell cell(int i) const { return {i % map_.width, i / map_.width}; }
  bool open(Cell c) const {
    return c.x >= 0 && c.y >= 0 && c.x < map_.width && c.y < map_.height && map_.open[index(c)];
  }

  template <class Visit>
  void for_each_step(Cell from, Visit visit) const {
    for (int y = from.y - 1; y <= from.y + 1; ++y) {
      for (int x = from.x - 1; x <= from.x + 1; ++x) {
        if (!open({x, y}) || (x == from.x && y == from.y)) continue;
        const bool diagonal = x != from.x && y != from.y;
        if (diagonal && open({x, from.y}) + open({from.x, y}) < open_sides_needed_) continue;
        const double weight = (map_.weights[index(from)] + map_.weights[index({x, y})]) / 2;
        visit({x, y}, weight * (diagonal ? map_.diagonal : map_.straight));
      }
    }
  }

  double estimate(Cell from, Cell goal) const {
    const int dx = std::abs(from.x - goal.x);
    const int dy = std::abs(from.y - goal.y);
    const double corner = map_.moves == "4" ? 2 * map_.straight : map_.diagonal;
    return lightest_ * (std::min(dx, dy) * corner + std::abs(dx - dy) * map_.straight);
  }

  std::vector<Cell> path_to(int last, const std::vector<Node>& nodes) const {
    std::vector<Cell> path;
    for (int at = last; at >= 0; at = nodes[at].parent) path.push_back(cell(at));
    std::reverse(path.begin(), path.end());
    return path;
  }

  planner_protocol::Map map_;
  /// How many of the two cells beside a diagonal step must be open.
  int open_sides_needed_ = 0;
  double lightest_ = HUGE_VAL;
};

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::optional<Planner> planner;
  for (planner_protocol::Message message; std::getline(std::cin, message.line);) {
    if (message.is_map()) {
      planner.emplace(message.map());
      // Leave "weights" out if your search ignores terrain, and it will never be judged on any.
      planner_protocol::reply(R"({"ready":true,"weights":true})");
    } else if (planner) {
      const Cell start = message.start();
      const Cell goal = message.goal();
      long long expanded = 0;
      const auto began = std::chrono::steady_clock::now();
      const std::vector<Cell> path = planner->find_path(start, goal, expanded);
      const auto time = std::chrono::steady_clock::now() - began;
      planner_protocol::reply(planner_protocol::answer(path, time, expanded));
    }
  }
}
