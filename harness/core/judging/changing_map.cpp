#include "harness/core/judging/changing_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/hash.hpp"

namespace starbench::core {
namespace {

/// One state's part of a cache that many share. An entry is stored under 64 bits of the hash of its state and
/// its ends, in place of the ends.
class CacheOfState final : public OptimaCache {
 public:
  CacheOfState(const OptimaCache& shared, std::string state) : shared_(shared), state_(std::move(state)) {}

  std::optional<Cost> find(NodeId start, NodeId goal) const override {
    const Entry key = stored({start, goal, 0});
    return shared_.find(key.start, key.goal);
  }

  void append(std::span<const Entry> entries) const override {
    std::vector<Entry> keyed;
    for (const Entry& entry : entries) keyed.push_back(stored(entry));
    shared_.append(keyed);
  }

 private:
  Entry stored(const Entry& entry) const {
    const std::string hash = hash_of(fmt::format("{} {} {}", state_, entry.start, entry.goal));
    const auto word = [&hash](std::size_t first) {
      return static_cast<NodeId>(std::stoul(hash.substr(first, 8), nullptr, 16));
    };
    return {word(0), word(8), entry.optimum};
  }

  const OptimaCache& shared_;
  std::string state_;
};

}  // namespace

ChangingMap::ChangingMap(const Instance& instance, std::shared_ptr<const Space> original,
                         const OracleOptions& options)
    : instance_(instance),
      original_(std::move(original)),
      plain_(options.plain),
      cache_(options.open_cache ? options.open_cache(instance.map_hash) : nullptr) {
  rewind();
}

void ChangingMap::leave_state() {
  is_distrusted_ = is_distrusted();
  if (judge_) judge_->optima().save();
  judge_.reset();
  optima_.reset();
  hash_.clear();
}

void ChangingMap::rewind() {
  leave_state();
  cursor_.emplace(*original_, *instance_.history);
  space_ = original_;
}

std::span<const CellChange> ChangingMap::advance_to(std::size_t position) {
  position_ = position;
  const std::span<const CellChange> changes = cursor_.value().advance_to(position);
  if (!changes.empty()) {
    leave_state();
    space_ = space_->changed(changes);
  }
  return changes;
}

const std::string& ChangingMap::hash() {
  if (hash_.empty()) hash_ = space_->hash();
  return hash_;
}

Judge& ChangingMap::judge() {
  if (judge_) return *judge_;
  OracleOptions options{.plain = plain_, .rechecks = false};
  if (cache_) {
    options.open_cache = [this](const std::string& key) {
      return std::make_unique<CacheOfState>(*cache_, key);
    };
  }
  // The fast oracle prepares only as much as the queries up to the next change repay.
  const std::vector<History::Range>& laid = instance_.history->laid;
  std::size_t end = position_ + 1;
  while (end < laid.size() && instance_.queries[end].continues_episode &&
         laid[end].last == laid[position_].last)
    ++end;
  optima_.emplace(*space_, ends_on_layer(std::span(instance_.queries).subspan(position_, end - position_), 0),
                  options);
  if (is_distrusted_) optima_->distrust();
  return judge_.emplace(*optima_);
}

Optimum ChangingMap::optimum(Query query) {
  OptimumFinder& finder = judge().optima();
  Optimum found = finder.find(query);
  if (optima_found_++ % Optima::queries_for_each_recheck == 0) finder.confirm(query, found);
  return found;
}

bool ChangingMap::was_once_right(const Answer& answer, Guarantee guarantee) const {
  if (answer.fault) return false;
  const std::vector<PlannedQuery>& queries = instance_.queries;
  const Query ends = queries[position_].ends;
  const auto is_right_on = [&](const Space& space) {
    if (!space.is_open(ends.start) || !space.is_open(ends.goal)) return false;
    return verdict_on(space, ends, path_of(answer.result), guarantee, space.plain_oracle()->optimum(ends)).ok;
  };
  const auto is_right_at = [&](std::size_t position) {
    return is_right_on(*map_at(instance_, {{original_}}, queries[position].index).layers.front());
  };
  const std::vector<History::Range>& laid = instance_.history->laid;
  std::size_t before_change = position_;
  while (queries[before_change].continues_episode && laid[before_change].last == laid[position_].last)
    --before_change;
  std::size_t first_asked = position_;
  for (std::size_t i = position_; queries[i].continues_episode; --i) {
    if (queries[i - 1].ends == ends) first_asked = i - 1;
  }
  return is_right_at(before_change) || is_right_at(first_asked) || is_right_on(*original_);
}

LoadedMap map_at(const Instance& instance, const LoadedMap& original, std::uint32_t index) {
  if (!instance.history) return original;
  const auto query = std::ranges::lower_bound(instance.queries, index, {}, &PlannedQuery::index);
  if (query == instance.queries.end() || query->index != index)
    throw InputError({instance.query_file}, fmt::format("this has no query {}", index));
  const Space& space = *original.layers.front();
  HistoryCursor cursor(space, *instance.history);
  return {{space.changed(cursor.advance_to(static_cast<std::size_t>(query - instance.queries.begin())))}};
}

}  // namespace starbench::core
