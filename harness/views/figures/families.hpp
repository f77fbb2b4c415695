#pragma once

#include <span>

#include "harness/support/json.hpp"
#include "harness/views/figures/figure_data.hpp"
#include "harness/views/tables/parameters.hpp"

namespace starbench::views {

/// Variants that differ in one parameter only.
struct Family {
  std::string name;
  bool is_math = false;
  /// Empty for a variant that stands alone, with no value for it or only a default.
  std::string key;
  /// Each variant's slot in the selection, by its value.
  std::map<OptionValue, std::size_t> members;
  /// Its first variant's.
  std::size_t slot = 0;
};

/// The selected variants as families, each over the first of `keys` that it has.
std::vector<Family> families_over(std::span<const std::string> keys, const FigureData& figure_data,
                                  const Registry& registry);

/// The numeric parameters that variants sweep, the one with the largest family first.
std::vector<std::string> swept_parameters(const FigureData& figure_data, const Registry& registry);

/// A name for scripts/figures, with any mathematics marked.
std::string figure_name(std::string_view name, bool is_math);

/// What scripts/figures needs to draw the families' lines and legend.
Json families_json(std::span<const Family> families);

}  // namespace starbench::views
