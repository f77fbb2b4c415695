#pragma once

#include <string>
#include <vector>

#include "harness/results/stored_run.hpp"
#include "harness/tables/selection.hpp"

namespace starbench {

struct Report {
  /// One page that opens offline.
  std::string html;
  /// What it lacks. The page says so too.
  std::vector<std::string> warnings;
};

/// Reads the rows once. `selection` must hold the whole run, or the verdict would not be the run's.
Report make_report(const StoredRun& run, const Selection& selection, const Registry& registry);

}  // namespace starbench
