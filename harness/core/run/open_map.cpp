#include "harness/core/run/open_map.hpp"

#include <algorithm>

#include "harness/support/clock.hpp"

namespace starbench::core {
namespace {

constexpr std::size_t most_warm_up_queries = 4096;
/// Several, since one nearby query would not bring into the cache all that a table-driven search reads.
constexpr std::size_t most_near_each_query = 4;
/// In a longer search, cold caches and a first allocation are lost in the noise.
constexpr std::uint64_t costliest_warm_up = 1'000'000;

}  // namespace

OpenMap::Layer::Layer(const Space& its_space, std::span<const Query> queries, const OracleOptions& options)
    : space(its_space), prepared(space.domain(), now_ns), optima(space, queries, options) {}

void OpenMap::load() {
  const std::lock_guard lock(loading_);
  if (!loaded_) loaded_ = experiment_.instances[slices_.front().instance].load();
  while (layers_.size() < loaded_->layers.size()) {
    const std::size_t layer = layers_.size();
    std::vector<Query> queries;
    for (const Slice slice : slices_) {
      // Where the map changes, the queries are asked of its later states, which have optima of their own.
      if (experiment_.instances[slice.instance].history) continue;
      std::ranges::copy(ends_on_layer(slice.queries(experiment_), layer), std::back_inserter(queries));
    }
    layers_.emplace_back(*loaded_->layers[layer], queries, options_).warm_up_queries =
        warm_up_queries(layer, queries);
  }
}

std::vector<Query> OpenMap::warm_up_queries(std::size_t layer, std::span<const Query> timed) const {
  if (timed.empty()) return {};
  const std::size_t stride = 1 + timed.size() / most_warm_up_queries;
  const std::size_t each =
      std::clamp<std::size_t>(most_warm_up_queries / (timed.size() + 1), 1, most_near_each_query);
  Random random(1);
  std::vector<Query> near;
  std::size_t seen = 0;
  for (const Slice slice : slices_) {
    for (const PlannedQuery& query : slice.queries(experiment_)) {
      if (!query.is_searched_on(layer) || seen++ % stride != 0) continue;
      if (estimated_cost(experiment_.instances[slice.instance], query) > costliest_warm_up) continue;
      for (std::size_t i = 0; i < each; ++i)
        near.push_back(loaded_->layers[layer]->query_near(query.ends, random));
    }
  }
  std::ranges::sort(near);
  near.erase(std::unique(near.begin(), near.end()), near.end());
  std::vector<bool> is_timed(near.size());
  for (const Query query : timed) {
    const auto found = std::ranges::lower_bound(near, query);
    if (found != near.end() && *found == query) is_timed[found - near.begin()] = true;
  }
  std::vector<Query> shuffled;
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (is_timed[i] || near[i].start == near[i].goal) continue;
    shuffled.push_back(near[i]);
    std::swap(shuffled.back(), shuffled[random.below(shuffled.size())]);
  }
  return shuffled;
}

}  // namespace starbench::core
