#pragma once

#include "harness/views/figures/map_figure.hpp"

namespace starbench::views {

/// One of a run's queries, searched again to see what each variant expands.
struct SearchedQuery {
  FigureData::Asked query;
  std::shared_ptr<const core::Space> space;
  /// Such as `Query 7 on arena`.
  std::string subject;
  std::vector<DrawnSearch> searches;
  /// Why the other variants have no search.
  std::vector<std::string> notes;
};

/// Takes the request's query, or else one that tells the variants apart, on a map that the results folder
/// kept or can read again. Throws NothingToDraw if there is none, or no variant shows its search.
SearchedQuery search_a_query(const FigureData& figure_data, const FigureRequest& request,
                             const Registry& registry);

}  // namespace starbench::views
