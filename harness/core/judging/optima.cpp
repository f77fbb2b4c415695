#include "harness/core/judging/optima.hpp"

#include <algorithm>

namespace starbench::core {

Optima::Optima(const Space& space, std::span<const Query> queries, const OracleOptions& options)
    : space_(space), plain_(options.plain) {
  if (options.open_cache) {
    cache_ = options.open_cache(space.hash() + (plain_ ? " plain " : " fast ") + space.oracle_version());
  }
  if (plain_ && !cache_) return;
  std::ranges::copy_if(queries, std::back_inserter(uncached_),
                       [this](Query query) { return !cached(query); });
  if (!options.rechecks) return;
  Random random(queries.size());
  for (std::size_t first = 0; first < queries.size(); first += queries_for_each_recheck) {
    sample_.push_back(
        queries[first + random.below(std::min(queries_for_each_recheck, queries.size() - first))]);
  }
}

std::optional<Cost> Optima::cached(Query query) const {
  if (!cache_) return std::nullopt;
  return cache_->find(node_of(space_.domain(), query.start), node_of(space_.domain(), query.goal));
}

FastOracle& Optima::fast_oracle() {
  const std::lock_guard lock(building_);
  if (!fast_oracle_) fast_oracle_ = space_.fast_oracle(std::exchange(uncached_, {}));
  return *fast_oracle_;
}

Optimum OptimumFinder::find(Query query) {
  if (!std::exchange(has_rechecked_, true)) recheck_sample();
  return look_up(query);
}

void OptimumFinder::recheck_sample() {
  {
    const std::shared_lock working(shared_.rechecking_);
    for (std::size_t i = 0; (i = shared_.next_in_sample_++) < shared_.sample_.size();) {
      Optimum optimum = look_up(shared_.sample_[i]);
      confirm(shared_.sample_[i], optimum);
    }
  }
  const std::unique_lock wait_for_other_threads(shared_.rechecking_);
}

Optimum OptimumFinder::look_up(Query query) {
  const bool trusted = !shared_.distrusted_;
  if (const std::optional<Cost> known = trusted ? shared_.cached(query) : std::nullopt) {
    return {*known == infinite_cost ? std::nullopt : known};
  }
  const bool plain = shared_.plain_ || !trusted;
  if (!plain && !fast_oracle_) fast_oracle_ = shared_.fast_oracle().for_one_thread();
  const std::optional<Cost> cost = plain ? plain_oracle().optimum(query) : fast_oracle_->optimum(query);
  remember(query, cost);
  return {cost, plain};
}

bool OptimumFinder::confirm(Query query, Optimum& optimum) {
  if (optimum.confirmed) return true;
  const std::optional<Cost> known = optimum.cost;
  optimum = {plain_oracle().optimum(query), true};
  // Two optimal paths may differ by the space's rounding.
  if (known && optimum.cost ? std::abs(*known - *optimum.cost) <= shared_.space_.tolerance(*known) / 2
                            : known == optimum.cost) {
    optimum.cost = known;
    return true;
  }
  shared_.distrusted_ = true;
  remember(query, optimum.cost);
  return false;
}

void OptimumFinder::remember(Query query, std::optional<Cost> optimum) {
  if (!shared_.cache_) return;
  const Domain& domain = shared_.space_.domain();
  unsaved_.push_back(
      {node_of(domain, query.start), node_of(domain, query.goal), optimum.value_or(infinite_cost)});
}

void OptimumFinder::save() {
  if (shared_.cache_) shared_.cache_->append(std::exchange(unsaved_, {}));
}

PlainOracle& OptimumFinder::plain_oracle() {
  if (!plain_oracle_) plain_oracle_ = shared_.space_.plain_oracle();
  return *plain_oracle_;
}

std::vector<std::optional<Cost>> optima_of(const Space& space, std::span<const Query> queries,
                                           const OracleOptions& options) {
  Optima optima(space, queries, options);
  OptimumFinder finder(optima);
  std::vector<std::optional<Cost>> found;
  found.reserve(queries.size());
  for (const Query query : queries) found.push_back(finder.find(query).cost);
  finder.save();
  return found;
}

}  // namespace starbench::core
