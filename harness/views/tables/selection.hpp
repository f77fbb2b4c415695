#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/store/statistics/selection.hpp"

namespace starbench::views {

using store::Selection;

/// A selection as the user names it.
struct SelectionNames {
  std::optional<std::string> baseline;
  /// Comma lists.
  std::optional<std::string> variants;
  std::optional<std::string> groups;

  /// Throws InputError for a name that the run does not have.
  Selection resolve(const store::RunRecord& record) const;
};

/// The indexes in `names` of a comma list's entries. A name may hold commas itself, and an entry that is no
/// name may be a pattern with `*`. `what` is for the InputError about one that is not there.
std::vector<std::uint32_t> indexes_in(const std::vector<std::string>& names, std::string_view list,
                                      std::string_view what);
/// The same entries by name.
std::vector<std::string> names_in(const std::vector<std::string>& names, std::string_view list,
                                  std::string_view what);

/// Keeps only the variants that a comma list names, in the experiment's order.
void keep_named_variants(core::Experiment& experiment, std::string_view list);

/// What to say of a run that has `queries` so far, if they are not the whole experiment; otherwise empty.
std::string partial_run_warning(const store::RunRecord& record, std::uint64_t queries);

}  // namespace starbench::views
