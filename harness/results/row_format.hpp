#pragma once

#include <string>
#include <vector>

#include "harness/results/row.hpp"

namespace starbench {

/// Writes the rows of one instance as lines of JSON. The plan must outlive it.
class RowFormat {
 public:
  RowFormat(const Plan& plan, std::uint32_t instance);
  void append(const Row& row, std::string& lines) const;

 private:
  const Instance& instance_;
  /// By variant, the part of a line that all its rows share.
  std::vector<std::string> openings_;
};

}  // namespace starbench
