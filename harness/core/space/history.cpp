#include "harness/core/space/history.hpp"

#include <algorithm>
#include <cassert>

#include "harness/support/hash.hpp"

namespace starbench::core {

std::string History::hash() const {
  std::string text = hash_of_values(std::span(placements)) + hash_of_values(std::span(laid));
  for (const Patch& patch : patches) {
    text += std::to_string(patch.width) + hash_of(std::string(patch.is_open.begin(), patch.is_open.end()));
  }
  return hash_of(text);
}

HistoryCursor::HistoryCursor(const Space& original, const History& history)
    : original_(original),
      history_(history),
      differs_(node_count(original.domain())),
      is_listed_(differs_.size()) {}

bool HistoryCursor::is_open(Point cell) const {
  return original_.is_open(cell) != differs_[node_of(original_.domain(), cell)];
}

std::span<const CellChange> HistoryCursor::advance_to(std::size_t position) {
  const History::Range wanted = history_.laid[position];
  // A cursor serves one episode, in which the range of placements only grows.
  assert(laid_.first == laid_.last || (wanted.first == laid_.first && wanted.last >= laid_.last));
  changes_.clear();
  lay({std::max(wanted.first, laid_.last), wanted.last});
  laid_ = wanted;

  // `set` listed each cell with its old state. Drop those that are back in it, and give the others their new
  // multiplier.
  std::erase_if(changes_, [this](const CellChange& was) {
    is_listed_[node_of(original_.domain(), was.cell)] = false;
    return is_open(was.cell) == (was.multiplier > 0);
  });
  for (CellChange& change : changes_) {
    change.multiplier = change.multiplier > 0 ? 0 : original_.multiplier_when_open(change.cell);
  }
  return changes_;
}

void HistoryCursor::lay(History::Range placements) {
  for (std::uint32_t i = placements.first; i < placements.last; ++i) {
    const Point corner = history_.placements[i].corner;
    const History::Patch& patch = history_.patches[history_.placements[i].patch];
    for (std::int32_t at = 0; at < std::ssize(patch.is_open); ++at) {
      set({corner.x + at % patch.width, corner.y + at / patch.width}, patch.is_open[at]);
    }
  }
}

void HistoryCursor::set(Point cell, bool open) {
  if (is_open(cell) == open) return;
  const NodeId node = node_of(original_.domain(), cell);
  differs_[node].flip();
  if (!is_listed_[node]) changes_.push_back({cell, open ? 0.0 : 1.0});
  is_listed_[node] = true;
}

}  // namespace starbench::core
