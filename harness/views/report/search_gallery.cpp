#include "harness/views/report/search_gallery.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/core/space/drawing.hpp"
#include "harness/support/packing.hpp"
#include "harness/support/text.hpp"
#include "harness/views/figures/searched_query.hpp"
#include "harness/views/pages/scene_json.hpp"

namespace starbench::views {
namespace {

/// Where several groups have a map of this name, as two robots do, the query whose optimum differs most.
std::optional<std::int64_t> query_that_differs(const FigureData& whole, const std::string& map_name) {
  const store::RunRecord& record = whole.run().record();
  std::map<std::uint32_t, FigureData::Asked> first_by_number;
  std::optional<std::int64_t> found;
  float widest = 0;
  for (std::uint32_t instance = 0; instance < record.instances.size(); ++instance) {
    if (record.instances[instance].map_name != map_name) continue;
    for (const FigureData::Asked& query : whole.queries_on(instance)) {
      const FigureData::Asked& first = first_by_number.try_emplace(query.query, query).first->second;
      const float gap = std::abs(query.length - first.length);
      if (query.ends.start == first.ends.start && query.ends.goal == first.ends.goal && gap > widest)
        std::tie(found, widest) = std::pair(query.query, gap);
    }
  }
  return found;
}

/// What it took all variants to prepare a map and answer a query, when they were run.
double search_again_ns(const store::Scope& scope) {
  double total = 0;
  for (const store::Aggregate& one : scope.aggregates)
    total += one.preprocessing_ns.mean().value_or(0) + one.mean(core::time_metric).value_or(0);
  return total;
}

/// By node: from 1 for the first expanded to 16 for the last, and 0 for the others. Few shades pack well.
std::string packed_shades(const core::Space& space, const core::Scene& scene,
                          const std::vector<Point>& order) {
  std::vector<std::uint8_t> shades(scene.tiling ? scene.tiling->cells.size()
                                                : scene.network.positions.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t node = scene.tiling ? scene.tiling->index(scene.tiling->clamped(order[i]))
                                          : node_of(space.domain(), order[i]);
    shades.at(node) = static_cast<std::uint8_t>(1 + 15 * (i + 1) / order.size());
  }
  return packed(shades);
}

Json picture_json(const SearchedQuery& searched, const store::RunRecord& record) {
  const core::Space& space = *searched.space;
  const Query ends = searched.query.ends;
  const core::Scene scene = space.drawing()->scene(ends.start);
  Json panels = Json::array();
  for (const DrawnSearch& search : searched.searches) {
    Json& panel = panels.emplace_back(route_json(route_of(space, scene, ends, search.path)));
    panel.update({{"variant", search.slot},
                  {"facts", Json::array({with_commas(search.expanded.value_or(0)) + " expanded",
                                         path_cost_text(space, ends, search.path)})},
                  {"shades", packed_shades(space, scene, search.order)}});
  }
  const store::RunRecord::InstanceRecord& instance = record.instances[searched.query.instance];
  return {{"group", printable(instance.group)},
          {"map", printable(instance.map_name)},
          {"caption", printable(fmt::format(
                          "{}, from {} to {}. Darker {} were expanded later. {}", searched.subject,
                          space.geometry()->place_text(ends.start), space.geometry()->place_text(ends.goal),
                          scene.tiling ? "cells" : "nodes", fmt::join(searched.notes, " ")))},
          {"query", searched.query.query},
          {"scene", scene_json(scene)},
          {"ends", packed_points(located(scene, ends))},
          {"panels", std::move(panels)}};
}

}  // namespace

Json searches_json(const ReportStatistics& statistics, const Registry& registry) {
  constexpr std::size_t most_groups = 12;
  constexpr std::size_t most_bytes = 1'500'000;
  constexpr double most_further_ns = 1e9;
  const store::RunRecord& record = statistics.run().record();
  const store::Breakdown& groups = statistics.summary().by_group;
  Json pictures = Json::array();
  std::size_t bytes = 0;
  double further_ns = 0;
  for (std::size_t group = 0; group < std::min(groups.scopes().size(), most_groups) && bytes < most_bytes;
       ++group) {
    const store::Scope& scope = groups.scopes()[group];
    if (!pictures.empty() && further_ns + search_again_ns(scope) > most_further_ns) continue;
    FigureRequest request{.kept_maps_only = true};
    const std::string& first_map = record.instances[*scope.instances.begin()].map_name;
    request.query = query_that_differs(statistics.figure_data(), first_map);
    if (request.query) request.map = first_map;
    try {
      Json picture = picture_json(
          search_a_query(FigureData(statistics.figure_data(), groups.part(group)), request, registry),
          record);
      further_ns += pictures.empty() ? 0 : search_again_ns(scope);
      bytes += text_of(picture, -1).size();
      if (bytes < 2 * most_bytes) pictures.push_back(std::move(picture));
    } catch (const NothingToDraw&) {
      continue;  // The page says that it has no picture of this group.
    }
  }
  return pictures;
}

}  // namespace starbench::views
