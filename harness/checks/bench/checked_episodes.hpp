#pragma once

#include <map>
#include <optional>
#include <string>

#include "harness/core/judging/optima.hpp"
#include "harness/core/row.hpp"

namespace starbench::checks {

/// One variant's pass over an instance whose map changes.
struct CheckedEpisodes {
  /// The first answer that broke the variant's promise.
  std::optional<core::Row> failure;
  std::size_t queries = 0;
  /// Of each metric, a query.
  std::map<std::string, double> means;
  /// The cost of all the paths over that of optimal ones.
  double cost_ratio = 1;
};

CheckedEpisodes run_episodes(const core::Experiment& experiment, std::uint32_t instance,
                             std::uint32_t variant, const core::OracleOptions& oracle);

}  // namespace starbench::checks
