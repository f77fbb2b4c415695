#pragma once

#include <memory>
#include <optional>
#include <span>

#include "harness/core/experiment.hpp"
#include "harness/core/judging/judge.hpp"
#include "harness/core/space/history.hpp"

namespace starbench::core {

// The causes of a failure that a new planner, given the changed map, does not repeat.
inline constexpr std::string_view stale_answer_cause =
    "its answer is stale: it was right before the map changed, so drop or repair what it keeps on each "
    "change";
inline constexpr std::string_view earlier_change_cause = "it fails only after an earlier query or change";

/// The map of an instance that has a history, as it is at each query of one episode in turn. For one thread.
class ChangingMap {
 public:
  /// The instance must outlive it. `original` is the instance's own map.
  ChangingMap(const Instance& instance, std::shared_ptr<const Space> original, const OracleOptions& options);

  /// Goes back to the original map, for another pass or another episode.
  void rewind();
  /// As `HistoryCursor::advance_to`.
  std::span<const CellChange> advance_to(std::size_t position);

  const std::shared_ptr<const Space>& space() const { return space_; }
  /// `space()->hash()`.
  const std::string& hash();
  /// For the map as it is now.
  Judge& judge();
  /// Of a query on the map as it is now. As on a fixed map, plain Dijkstra finds a sample of them again.
  Optimum optimum(Query query);
  /// Whether an answer to the query in hand would have been right earlier in the episode. It tries the map
  /// before the last change, the map when the same query was first asked, and the original.
  bool was_once_right(const Answer& answer, Guarantee guarantee) const;
  /// Plain Dijkstra has disagreed with the cache or the fast oracle, and from now on finds every optimum.
  bool is_distrusted() const { return is_distrusted_ || (optima_ && optima_->is_distrusted()); }

 private:
  void leave_state();

  const Instance& instance_;
  std::shared_ptr<const Space> original_;
  const bool plain_;
  /// One cache file serves all the states, since a robot's walk has thousands of them.
  std::unique_ptr<OptimaCache> cache_;
  bool is_distrusted_ = false;
  std::size_t optima_found_ = 0;

  std::optional<HistoryCursor> cursor_;
  std::size_t position_ = 0;
  std::shared_ptr<const Space> space_;
  std::string hash_;
  std::optional<Optima> optima_;
  std::optional<Judge> judge_;
};

/// The map on which the instance's query of that `index` is asked. `original` is the instance's own.
LoadedMap map_at(const Instance& instance, const LoadedMap& original, std::uint32_t index);

}  // namespace starbench::core
