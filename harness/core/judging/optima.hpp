#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <string>
#include <vector>

#include "harness/core/space/space.hpp"

namespace starbench::core {

/// Optima that outlast a run, on one map. Safe from any thread.
class OptimaCache {
 public:
  struct Entry {
    NodeId start;
    NodeId goal;
    /// `infinite_cost` where there is no path.
    Cost optimum;
  };

  virtual ~OptimaCache() = default;
  /// Among the entries that were there at the start. Of two for one query, the later holds.
  virtual std::optional<Cost> find(NodeId start, NodeId goal) const = 0;
  virtual void append(std::span<const Entry> entries) const = 0;
};

struct OracleOptions {
  /// Every optimum comes from plain Dijkstra.
  bool plain = false;
  /// Plain Dijkstra finds a sample of the optima again, unless the caller sees to that.
  bool rechecks = true;
  /// May be empty, or give null. Equal keys mean the same map and the same oracle.
  std::function<std::unique_ptr<OptimaCache>(const std::string& key)> open_cache;
};

/// What the judges of all threads share on one space, which must outlive it: the cache, the fast oracle, and
/// whether plain Dijkstra has caught either of them out.
class Optima {
 public:
  static constexpr std::size_t queries_for_each_recheck = 1000;

  /// `queries` are those that will be asked.
  Optima(const Space& space, std::span<const Query> queries, const OracleOptions& options);

  const Space& space() const { return space_; }
  bool is_distrusted() const { return distrusted_; }
  void distrust() { distrusted_ = true; }

 private:
  friend class OptimumFinder;

  std::optional<Cost> cached(Query query) const;
  FastOracle& fast_oracle();

  const Space& space_;
  const bool plain_;
  std::unique_ptr<OptimaCache> cache_;

  std::vector<Query> uncached_;
  std::mutex building_;
  std::unique_ptr<FastOracle> fast_oracle_;

  /// Plain Dijkstra finds these again before any optimum is handed out. Threads share the work.
  std::vector<Query> sample_;
  std::atomic<std::size_t> next_in_sample_ = 0;
  std::shared_mutex rechecking_;
  /// Plain Dijkstra has disagreed, so from now on it finds them all.
  std::atomic<bool> distrusted_ = false;
};

struct Optimum {
  /// Absent where there is no path.
  std::optional<Cost> cost;
  /// Plain Dijkstra found it in this run.
  bool confirmed = false;
};

/// One thread's use of Optima, which must outlive it.
class OptimumFinder {
 public:
  explicit OptimumFinder(Optima& optima) : shared_(optima) {}

  Optimum find(Query query);
  /// Has plain Dijkstra find it again. Returns whether `optimum` was right, and corrects it if not.
  bool confirm(Query query, Optimum& optimum);
  Path optimal_path(Query query) { return plain_oracle().optimal_path(query); }

  /// Adds what was computed since the last call to the cache.
  void save();

 private:
  void recheck_sample();
  Optimum look_up(Query query);
  void remember(Query query, std::optional<Cost> optimum);
  PlainOracle& plain_oracle();

  Optima& shared_;
  bool has_rechecked_ = false;
  std::unique_ptr<Oracle> fast_oracle_;
  std::unique_ptr<PlainOracle> plain_oracle_;
  std::vector<OptimaCache::Entry> unsaved_;
};

/// The optimum of each query, on this thread.
std::vector<std::optional<Cost>> optima_of(const Space& space, std::span<const Query> queries,
                                           const OracleOptions& options = {});

}  // namespace starbench::core
