#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "harness/core/run/block.hpp"
#include "harness/core/run/options.hpp"

namespace starbench::core {

/// Deals blocks of queries to threads, and passes the finished ones on in query order. Blocks are sized by
/// the pace so far, so that a kill loses little and all threads end together. Safe from any thread.
class Schedule {
 public:
  /// Called by one thread at a time.
  using Sink = std::function<void(FinishedBlock&)>;

  /// The experiment and the options must outlive it.
  Schedule(const Experiment& experiment, const Workload& workload, const RunOptions& options, Sink sink);

  /// Waits while too many finished blocks are held back. Absent once there is no more to do.
  std::optional<Block> take();
  void finish(const Block& block, FinishedBlock finished);
  /// Once it returns, the sink is called no more.
  void stop();

 private:
  /// Consecutive slices on one map.
  struct Visit {
    Workload slices;
    std::uint64_t first_position = 0;
    std::uint64_t queries_left = 0;
    std::shared_ptr<OpenMap> map;
    /// A block has finished, so the map's preprocessing is done.
    bool prepared = false;
  };
  using Waiting = std::set<Slice>;

  bool ended() const { return stopped_ || (waiting_.empty() && running_.empty()); }
  Visit& visit_of(Slice slice) { return visits_[visit_indexes_[slice.instance]]; }
  Waiting::iterator choose();
  bool holds_too_much() const;
  std::uint32_t block_size(Slice slice) const;
  bool is_next(Slice slice) const;
  void pass_on();

  const Experiment& experiment_;
  std::size_t threads_;
  const OracleOptions& oracle_;
  Sink sink_;
  /// A thread may begin a later map while another is preparing the earliest.
  bool opens_ahead_;

  /// Held while the sink runs. A thread that needs both locks takes this one first.
  std::mutex passing_on_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool stopped_ = false;
  std::vector<Visit> visits_;
  /// By instance: its visit, and the position that its first query would have in the run.
  std::vector<std::size_t> visit_indexes_;
  std::vector<std::uint64_t> origins_;
  std::size_t open_maps_ = 0;
  std::uint64_t open_nodes_ = 0;
  // A slice goes from waiting to running to held, where it stays until all before it have reached the sink.
  Waiting waiting_;
  std::set<Slice> running_;
  std::map<Slice, FinishedBlock> held_;
  double held_seconds_ = 0;
  std::size_t held_bytes_ = 0;

  std::uint64_t waiting_cost_ = 0;
  /// The time and the estimated cost of the finished blocks, each counting half as much as the next.
  double recent_seconds_;
  double recent_cost_ = 1;
  double overhead_seconds_ = 0;
};

}  // namespace starbench::core
