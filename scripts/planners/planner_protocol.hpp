// A planner's side of starbench's protocol, in C++17 with no dependency. It reads starbench's own messages,
// which have no spaces or escapes, and is no general JSON parser.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

namespace planner_protocol {

/// x is the column, y the row from the top.
struct Cell {
  int x;
  int y;
};

struct Map {
  int width = 0;
  int height = 0;
  /// Row by row.
  std::vector<bool> open;
  /// Row by row; empty unless the map has terrain.
  std::vector<double> weights;
  /// "4", "8", "8-cut-one" or "8-cut-any".
  std::string moves;
  double straight = 0;
  double diagonal = 0;
};

class Message {
 public:
  std::string line;

  bool is_map() const { return text("type") == "map"; }
  Cell start() const { return cell("start"); }
  Cell goal() const { return cell("goal"); }

  Map map() const {
    Map map;
    map.width = static_cast<int>(numbers("width", 1)[0]);
    map.height = static_cast<int>(numbers("height", 1)[0]);
    for (std::size_t i = find("rows"); line[i] != ']'; ++i) {
      if (line[i] == '.' || line[i] == '@') map.open.push_back(line[i] == '.');
    }
    if (find("weights") != std::string::npos) map.weights = numbers("weights", map.open.size());
    map.moves = text("moves");
    map.straight = numbers("straight", 1)[0];
    map.diagonal = numbers("diagonal", 1)[0];
    return map;
  }

 private:
  /// Where the key's value begins.
  std::size_t find(const std::string& key) const {
    const std::size_t at = line.find('"' + key + "\":");
    return at == std::string::npos ? at : at + key.size() + 3;
  }

  std::string text(const std::string& key) const {
    const std::size_t first = find(key) + 1;
    return line.substr(first, line.find('"', first) - first);
  }

  std::vector<double> numbers(const std::string& key, std::size_t count) const {
    std::vector<double> values;
    for (std::size_t at = find(key); values.size() < count;) {
      char* end = nullptr;
      values.push_back(std::strtod(line.c_str() + line.find_first_of("0123456789", at), &end));
      at = static_cast<std::size_t>(end - line.c_str());
    }
    return values;
  }

  Cell cell(const std::string& key) const {
    const std::vector<double> pair = numbers(key, 2);
    return {static_cast<int>(pair[0]), static_cast<int>(pair[1])};
  }
};

inline void reply(const std::string& json, std::FILE* output = stdout) {
  std::fprintf(output, "%s\n", json.c_str());
  std::fflush(output);
}

/// The reply to a query. An empty path means that there is none, unless the start is the goal.
template <class Point>
std::string answer(const std::vector<Point>& path, std::chrono::nanoseconds time,
                   std::optional<long long> expanded = std::nullopt) {
  std::string json = "{\"path\":[";
  for (const Point& point : path) {
    json += (json.back() == '[' ? "[" : ",[") + std::to_string(point.x) + ',' + std::to_string(point.y) + ']';
  }
  json += "],\"time_ns\":" + std::to_string(time.count());
  if (expanded) json += ",\"expanded\":" + std::to_string(*expanded);
  return json + '}';
}

}  // namespace planner_protocol
