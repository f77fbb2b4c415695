#include "harness/core/run/session_set.hpp"

#include <algorithm>

namespace starbench::core {
namespace {

/// How much memory one thread's idle searchers may hold. Past it they are made anew for each pass, which
/// takes time but shows in no row.
std::size_t most_kept_bytes(NodeId nodes, int threads) {
  const std::size_t share = 2'400'000'000 / static_cast<std::size_t>(threads);
  return std::max<std::size_t>(std::min(std::size_t{128} * nodes, share), 32'000'000);
}

template <class Number>
void add_to(std::optional<Number>& sum, std::optional<Number> part) {
  if (part) sum = sum.value_or(0) + *part;
}

}  // namespace

SessionSet::SessionSet(const Experiment& experiment, int threads)
    : experiment_(experiment), threads_(threads) {
  for (const PlannedVariant& variant : experiment.variants) slots_.push_back({.session = Session(variant)});
}

/// An outside planner keeps its process, and so its map, until it is told the next.
void SessionSet::release(std::size_t variant) {
  if (experiment_.variants[variant].outside) return;
  Slot& slot = slots_[variant];
  slot.session.end_planner();
  slot.map.reset();
  held_bytes_ -= std::exchange(slot.held_bytes, 0);
}

void SessionSet::turn_to(const std::shared_ptr<OpenMap>& map) {
  if (map == map_) return;
  map_ = map;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    release(i);
    slots_[i].fails_in_warm_up = false;
    slots_[i].by_layer.clear();
  }
}

Session& SessionSet::on_layer(std::size_t variant, std::size_t layer, const Variant& resolved) {
  Slot& slot = slots_[variant];
  if (slot.map != map_ || slot.layer != layer || slot.settings != resolved.settings) {
    OpenMap::Layer& next = map_->layers()[layer];
    slot.session.turn_to(next.space, next.prepared, resolved);
    slot.session.prepare();
    slot.map = map_;
    slot.layer = layer;
    slot.settings = resolved.settings;
  }
  return slot.session;
}

Session& SessionSet::on_changing_map(std::size_t variant, const Variant& resolved) {
  Slot& slot = slots_[variant];
  slot.session.end_planner();
  slot.session.begin_episode(map_->loaded()->layers.front(), resolved);
  slot.map.reset();
  slot.layer = 0;
  return slot.session;
}

void SessionSet::warm_up(std::size_t variant) {
  Slot& slot = slots_[variant];
  if (slot.fails_in_warm_up) return;
  slot.fails_in_warm_up = !slot.session.warm_up(map_->layers()[slot.layer].warm_up_queries);
}

void SessionSet::end_pass(std::size_t variant) {
  Slot& slot = slots_[variant];
  const Preparation& preparation = slot.session.preparation();
  slot.by_layer.resize(map_->layers().size());
  slot.by_layer[slot.layer].raise_to(preparation);
  // The next episode gets a new planner anyway.
  if (!slot.map) return slot.session.end_planner();
  if (experiment_.variants[variant].outside) return;
  held_bytes_ -= std::exchange(slot.held_bytes, preparation.working_bytes.value_or(0));
  held_bytes_ += slot.held_bytes;
  const NodeId nodes = node_count(map_->layers().front().space.domain());
  if (slots_.size() > 1 && held_bytes_ > most_kept_bytes(nodes, threads_)) release(variant);
}

std::vector<Preparation> SessionSet::preparations() const {
  std::vector<Preparation> all;
  for (const Slot& slot : slots_) {
    Preparation& sum = all.emplace_back();
    for (const Preparation& layer : slot.by_layer) {
      add_to(sum.time_ns, layer.time_ns);
      add_to(sum.bytes, layer.bytes);
      sum.working_bytes = std::max(sum.working_bytes, layer.working_bytes);
    }
  }
  return all;
}

}  // namespace starbench::core
