#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "algorithms/registry/changing_searcher.hpp"
#include "harness/core/space/space.hpp"

namespace starbench::python {

/// A path as Python gets it. At most one of the two has points, and neither if there is no path.
struct FoundPath {
  /// Every cell on the way.
  std::vector<Point> cells;
  std::vector<Position> waypoints;
};

/// The search behind `starbench.Searcher`. It knows nothing of Python, and is for one thread at a time.
class ArraySearcher {
 public:
  /// With no `settings` it uses the quickest search that needs no preprocessing.
  ArraySearcher(Grid grid, std::optional<Settings> settings);

  /// These two throw InputError for an end that is a wall or off the map.
  FoundPath path(Query query);
  /// The path's cost, in the user's units; infinite if there is none.
  double distance(Query query);
  void change(std::span<const CellChange> changes);

  const Variant& variant() const { return searcher_->variant(); }
  const SearchResult& last_result() const { return result_; }

 private:
  void search(Query query);
  const core::Space& space();
  void start_default(Grid grid);

  bool is_default_;
  std::unique_ptr<ChangingSearcher> searcher_;
  /// The grid as it now is, for pricing paths. It is made when first needed.
  std::shared_ptr<const core::Space> space_;
  SearchResult result_;
};

}  // namespace starbench::python
