#pragma once

#include <cassert>
#include <concepts>
#include <cstdint>
#include <vector>

#include "algorithms/domain/types.hpp"
#include "algorithms/support/wide.hpp"

namespace starbench {

/// Ordered by f, then by the tie-breaker's key, then by node index: lowest first each time. The order is
/// total, so every open list gives the same search.
struct OpenEntry {
  /// Below 2^63, and f is not negative.
  std::uint64_t tie;
  Cost f;
  NodeId node;

  /// Sentinels: no real entry is before the first, or as late as the last.
  static constexpr OpenEntry first() { return {0, 0, 0}; }
  static constexpr OpenEntry last() { return {0, infinite_cost, 0}; }

  /// f and the key are compared as one wide number, since branches here would be guessed wrongly. If `a` has
  /// the lower node, adding 1 to `b` lets it win a draw.
  friend bool operator<(const OpenEntry& a, const OpenEntry& b) {
    assert(a.f >= 0 && b.f >= 0 && (a.tie | b.tie) >> 63 == 0);
    const auto joined = [](Cost high, std::uint64_t low) { return Unsigned128(high) << 64 | low; };
    return joined(a.f, a.tie) < joined(b.f, b.tie + (a.node < b.node));
  }
  friend bool operator>(const OpenEntry& a, const OpenEntry& b) { return b < a; }
  friend bool operator==(const OpenEntry&, const OpenEntry&) = default;
};

/// A queued node may be pushed again, but only with a lower f; if the list keeps the older entry, the search
/// skips it. The constructor takes the number of nodes, to set aside memory before the first query.
template <class List>
concept OpenList = std::constructible_from<List, NodeId> && requires(List list, OpenEntry entry) {
  list.push(entry);
  { list.pop() } -> std::same_as<NodeId>;
  { list.size() } -> std::same_as<std::size_t>;
  list.clear();
  { list.bytes() } -> std::same_as<std::size_t>;
};

/// Pushes an entry, and tells a list that has decrease-key whether its node `is_queued` already.
template <OpenList List>
void queue(List& list, const OpenEntry& entry, bool is_queued) {
  if constexpr (requires { list.push(entry, is_queued); }) {
    list.push(entry, is_queued);
  } else {
    list.push(entry);
  }
}

/// Pops the least node that is not `is_stale(node)`, of which there must be one. A list that can drop stale
/// entries more cheaply by itself takes the test as an argument.
template <OpenList List, class IsStale>
NodeId pop_fresh(List& list, IsStale is_stale) {
  for (;;) {
    NodeId node = 0;
    if constexpr (requires { list.take(is_stale); }) {
      node = list.take(is_stale).node;
    } else {
      node = list.pop();
    }
    if (!is_stale(node)) return node;
  }
}

/// The entries that an open list sets aside before its first query.
constexpr std::size_t typical_room(NodeId nodes) { return nodes / 16 + 16; }

/// An empty vector whose memory has been touched.
template <class Entry>
std::vector<Entry> warm_vector(NodeId nodes) {
  std::vector<Entry> entries(typical_room(nodes));
  entries.clear();
  return entries;
}

}  // namespace starbench
