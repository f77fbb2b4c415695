#include "harness/views/replay/replay_page.hpp"

#include <algorithm>
#include <cmath>

#include "harness/core/judging/changing_map.hpp"
#include "harness/core/run/workload.hpp"
#include "harness/support/packing.hpp"
#include "harness/views/pages/page.hpp"
#include "harness/views/pages/scene_json.hpp"
#include "harness/views/replay/query_data.hpp"

namespace starbench::views {
namespace {

// An episode is solved in batches, each small enough to hold with all its traces. Each asks the queries
// before it again, so there are few.
constexpr std::size_t most_nodes_a_batch = 8'000'000;
constexpr std::size_t most_queries_a_batch = 100;
constexpr std::size_t most_batches = 10;
/// The page ends with the query that takes it past this.
constexpr std::size_t most_replay_bytes = 20'000'000;

/// The cells of a page's map, as they change from one query to the next.
class ChangingCells {
 public:
  explicit ChangingCells(const core::Tiling& first)
      : cells_(first.cells.begin(), first.cells.end()),
        multipliers_(first.multipliers.begin(), first.multipliers.end()) {}

  /// As harness/views/assets/replay/changes.js reads it. Cells are only ever opened or blocked.
  Json change_to(const core::Tiling& next, const Pack& pack) {
    std::vector<std::uint32_t> nodes;
    std::vector<std::uint8_t> before;
    std::vector<std::uint8_t> after;
    for (std::uint32_t node = 0; node < cells_.size(); ++node) {
      const std::uint8_t cell = next.cells[node];
      if ((cell == 0) == (cells_[node] == 0)) continue;
      nodes.push_back(node);
      before.push_back(cells_[node]);
      after.push_back(cells_[node] = cell == 0 ? 0 : value_of(next.multipliers[cell - 1]));
    }
    return {{"nodes", pack_array(pack, nodes)},
            {"before", pack_array(pack, before)},
            {"after", pack_array(pack, after)}};
  }

 private:
  /// A changed map may number its multipliers anew.
  std::uint8_t value_of(double multiplier) const {
    const auto nearest = std::ranges::min_element(multipliers_, {},
                                                  [=](double other) { return std::abs(other - multiplier); });
    return static_cast<std::uint8_t>(nearest - multipliers_.begin() + 1);
  }

  std::vector<std::uint8_t> cells_;
  std::vector<double> multipliers_;
};

/// The map as the query before that one left it, or as the episode begins.
core::LoadedMap map_before(const core::Instance& instance, std::size_t query) {
  const std::shared_ptr<const core::LoadedMap> original = instance.load();
  if (!instance.queries[query].continues_episode) return *original;
  return core::map_at(instance, *original, instance.queries[query - 1].index);
}

}  // namespace

std::string replay_page(const core::Experiment& experiment, const QueryChoice& choice,
                        const SolvedQuery& solved) {
  const core::Instance& instance = *solved.instance;
  const std::size_t start = core::start_of_episode(instance.queries, choice.query);
  const std::size_t end = core::end_of_episode(instance.queries, choice.query);
  const std::size_t batch = std::clamp<std::size_t>(
      most_nodes_a_batch / (instance.node_count * choice.variants.size()), 2, most_queries_a_batch);
  // A page has one scene, so it cannot show both the ground and the water of a map.
  const bool is_alone = end - start == 1 || solved.map->layers.size() > 1;
  const std::size_t first =
      is_alone ? choice.query : choice.query - std::min(choice.query - start, batch / 2);

  const core::LoadedMap before = instance.history ? map_before(instance, first) : *solved.map;
  const core::Scene scene = before.layers[solved.query.layer]->drawing()->scene(solved.query.ends.start);
  std::optional<ChangingCells> cells;
  if (instance.history && scene.tiling) cells.emplace(*scene.tiling);

  Json data{{"scene", scene_json(scene)},
            {"opens_on", choice.query - first},
            {"episode", {instance.queries[start].index, instance.queries[end - 1].index}}};
  std::size_t bytes = 0;
  const Pack pack = [&bytes](std::string_view array) {
    std::string text = packed_bytes(array);
    bytes += text.size();
    return text;
  };
  const auto add = [&](const SolvedQuery& query) {
    Json& json = data["queries"].emplace_back(query_json(query, scene, pack));
    if (!cells) return;
    const core::Scene changed = query.space().drawing()->scene(query.query.ends.start);
    if (changed.tiling) json["change"] = cells->change_to(*changed.tiling, pack);
  };

  if (is_alone) add(solved);
  QueryChoice next{choice.instance, first, choice.variants};
  const auto has_room = [&] { return next.query <= choice.query || bytes < most_replay_bytes; };
  for (std::size_t i = 0; !is_alone && i < most_batches && next.query < end && has_room(); ++i) {
    for (const SolvedQuery& query : solve_queries(experiment, next, batch, Recording::marks_and_trace)) {
      if (has_room()) add(next.query++ == choice.query ? solved : query);
    }
  }
  const std::string title = data["queries"][choice.query - first]["heading"];
  return offline_page("replay", title, {}, text_of(data, -1));
}

}  // namespace starbench::views
