#include "harness/core/run/workload.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/support/wide.hpp"

namespace starbench::core {
namespace {

/// Of checking and writing a row.
constexpr std::uint64_t least_cost = 50;
/// A cut between shards moves by up to a 25th of a shard, to avoid splitting a map.
constexpr std::uint64_t shard_parts = 25;

/// Where shards meet, by the estimated cost of all that comes before.
class Cuts {
 public:
  Cuts(const Experiment& experiment, std::uint32_t count) : count_(count) {
    for (std::uint32_t i = 0; i < experiment.instances.size(); ++i) {
      if (i == 0 || experiment.instances[i].content_hash != experiment.instances[i - 1].content_hash)
        map_starts_.push_back(total_);
      total_ += estimated_cost(experiment,
                               {i, 0, static_cast<std::uint32_t>(experiment.instances[i].queries.size())});
    }
  }

  std::uint64_t after_shard(std::uint32_t index) const {
    const auto even = static_cast<std::uint64_t>(Unsigned128{total_} * index / count_);
    const auto distance = [even](std::uint64_t at) { return std::max(at, even) - std::min(at, even); };
    if (index == count_) return total_;
    const std::uint64_t nearest = std::ranges::min(map_starts_, {}, distance);
    return distance(nearest) <= total_ / count_ / shard_parts ? nearest : even;
  }

 private:
  std::uint32_t count_;
  std::uint64_t total_ = 0;
  std::vector<std::uint64_t> map_starts_;
};

}  // namespace

std::uint64_t estimated_cost(const Instance& instance, const PlannedQuery& query) {
  if (!query.is_searched()) return least_cost;
  const double work =
      instance.geometry->estimated_work(query.ends, query.published_cost, instance.node_count);
  return least_cost + static_cast<std::uint64_t>(work);
}

std::uint64_t estimated_cost(const Experiment& experiment, Slice slice) {
  std::uint64_t cost = 0;
  for (const PlannedQuery& query : slice.queries(experiment))
    cost += estimated_cost(experiment.instances[slice.instance], query);
  return cost;
}

Workload workload_of(const Experiment& experiment, Shard shard) {
  const Cuts cuts(experiment, shard.count);
  const std::uint64_t from = cuts.after_shard(shard.index - 1);
  const std::uint64_t to = cuts.after_shard(shard.index);

  Workload workload;
  std::uint64_t before = 0;
  for (std::uint32_t i = 0; i < experiment.instances.size(); ++i) {
    // An episode belongs to the shard that holds the middle of its first query's cost.
    Slice slice{i};
    std::uint64_t middle = 0;
    for (const PlannedQuery& query : experiment.instances[i].queries) {
      const std::uint64_t cost = estimated_cost(experiment.instances[i], query);
      if (!query.continues_episode) middle = before + cost / 2;
      slice.first += middle < from ? 1 : 0;
      slice.last += middle < to ? 1 : 0;
      before += cost;
    }
    if (slice.size() > 0) workload.push_back(slice);
  }
  return workload;
}

std::uint64_t query_count(const Workload& workload) {
  std::uint64_t count = 0;
  for (const Slice slice : workload) count += slice.size();
  return count;
}

std::size_t end_of_episode(std::span<const PlannedQuery> queries, std::size_t index) {
  while (++index < queries.size() && queries[index].continues_episode) {
  }
  return index;
}

std::size_t start_of_episode(std::span<const PlannedQuery> queries, std::size_t index) {
  while (index > 0 && queries[index].continues_episode) --index;
  return index;
}

Workload without_first(const Experiment& experiment, Workload workload, std::uint64_t queries) {
  for (Slice& slice : workload) {
    const std::uint64_t skipped = std::min<std::uint64_t>(queries, slice.size());
    slice.first += static_cast<std::uint32_t>(skipped);
    queries -= skipped;
    if (slice.size() > 0)
      slice.first = start_of_episode(experiment.instances[slice.instance].queries, slice.first);
  }
  std::erase_if(workload, [](Slice slice) { return slice.size() == 0; });
  return workload;
}

}  // namespace starbench::core
