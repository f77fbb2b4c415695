#pragma once

#include <fmt/ranges.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "algorithms/registry/settings.hpp"

namespace starbench::store {

/// The values that one variant's options take, which may differ from map to map.
class OptionValues {
 public:
  void add(const Settings& settings) {
    for (const auto& [key, value] : settings.values()) values_[key].insert(to_text(value));
  }

  /// Such as `heuristic: manhattan or octile, p: by map`.
  std::string text() const {
    std::vector<std::string> parts;
    parts.reserve(values_.size());
    for (const auto& [key, taken] : values_) {
      parts.push_back(key + ": " + (taken.size() > 3 ? "by map" : fmt::to_string(fmt::join(taken, " or "))));
    }
    return fmt::to_string(fmt::join(parts, ", "));
  }

 private:
  std::map<std::string, std::set<std::string>> values_;
};

}  // namespace starbench::store
