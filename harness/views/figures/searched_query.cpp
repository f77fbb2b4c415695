#include "harness/views/figures/searched_query.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/core/session.hpp"
#include "harness/planners/built_in.hpp"
#include "harness/store/original_maps.hpp"
#include "harness/support/text.hpp"

namespace starbench::views {
namespace {

struct ExpansionOrder final : Observer {
  void reached(Point, Point, Cost, Cost, Cost) override {}
  void expanded(Point node, const Counters&) override { nodes.push_back(node); }

  std::vector<Point> nodes;
};

/// An instance's best query for the figure.
struct Candidate {
  FigureData::Asked query;
  /// How many different numbers of expansions the variants have on it.
  std::size_t spread = 0;
};

std::size_t spread_on(const FigureData& figure_data, std::size_t query) {
  std::set<float> counts;
  for (std::size_t slot = 0; slot < figure_data.aggregates().size(); ++slot) {
    if (const float count = figure_data.values(slot, core::expanded_metric)[query]; !std::isnan(count))
      counts.insert(count);
  }
  return counts.size();
}

/// For each instance, the query that was asked for, or else a long one of those that tell most variants
/// apart. Instances on which no variants differ come last.
std::vector<Candidate> candidates_for(const FigureData& figure_data, const FigureRequest& request) {
  std::map<std::uint32_t, std::vector<Candidate>> by_instance;
  for (std::size_t i = 0; i < figure_data.queries().size(); ++i) {
    const FigureData::Asked& query = figure_data.queries()[i];
    if (request.map && *request.map != figure_data.run().record().instances[query.instance].map_name)
      continue;
    if (request.query ? query.query != *request.query : std::isnan(query.length)) continue;
    std::vector<Candidate>& best = by_instance[query.instance];
    const std::size_t spread = spread_on(figure_data, i);
    if (!best.empty() && best.front().spread < spread) best.clear();
    if (best.empty() || best.front().spread == spread) best.push_back({query, spread});
  }
  std::vector<Candidate> candidates;
  for (auto& [instance, best] : by_instance) {
    std::ranges::stable_sort(best, {}, [](const Candidate& candidate) { return candidate.query.length; });
    candidates.push_back(best[best.size() * 9 / 10]);
  }
  if (!request.query)
    std::stable_partition(candidates.begin(), candidates.end(),
                          [](const Candidate& one) { return one.spread > 1; });
  return candidates;
}

void check_map_name(const store::RunRecord& record, const std::string& name) {
  std::set<std::string> names;
  for (const store::RunRecord::InstanceRecord& instance : record.instances) names.insert(instance.map_name);
  if (!names.contains(name))
    throw NothingToDraw(
        fmt::format("the run has no map '{}'; {}", name, suggest(name, {names.begin(), names.end()})));
}

/// A folder keeps a map that changes only as it was at a few queries.
std::optional<std::pair<FigureData::Asked, core::LoadedMap>> query_on_a_kept_state(
    const FigureData& figure_data, std::uint32_t instance) {
  for (const FigureData::Asked& query : figure_data.queries_on(instance)) {
    if (std::isnan(query.length)) continue;
    if (std::optional<core::LoadedMap> map =
            figure_data.run().stored_map(instance, figure_data.map_state(query)))
      return std::pair(query, std::move(*map));
  }
  return std::nullopt;
}

/// The first candidate's map is read from its input files if the folder did not keep it. Failing that, it is
/// the first that the folder did keep. Reading can take minutes, so it is done only if this figure was asked
/// for.
std::pair<FigureData::Asked, core::LoadedMap> choose_query(const FigureData& figure_data,
                                                           const FigureRequest& request,
                                                           const Registry& registry) {
  const store::RunRecord& record = figure_data.run().record();
  if (request.map) check_map_name(record, *request.map);
  const std::vector<Candidate> candidates = candidates_for(figure_data, request);
  if (candidates.empty())
    throw NothingToDraw(request.query ? "the run has no such query" : "no query has a path");
  const bool was_asked_for = !request.kept_maps_only && (request.kind || request.map || request.query);
  std::string obstacle = was_asked_for ? "" : "the results folder kept no such map";
  for (const auto& [query, spread] : candidates) {
    if (std::optional<core::LoadedMap> map =
            figure_data.run().stored_map(query.instance, figure_data.map_state(query)))
      return {query, std::move(*map)};
    if (!request.query && !figure_data.map_state(query).empty()) {
      if (auto kept = query_on_a_kept_state(figure_data, query.instance)) return std::move(*kept);
    }
    if (!obstacle.empty()) continue;
    const store::RunRecord::InstanceRecord& instance = record.instances[query.instance];
    try {
      return {query, *store::read_original_map(record, instance, registry, query.query)};
    } catch (const InputError& error) {
      obstacle = fmt::format("the results folder did not keep map '{}', and it cannot be read again: {}",
                             instance.map_name, error.what());
    }
  }
  throw NothingToDraw(obstacle);
}

/// Adds the variant's search, or else returns why it has none.
std::string_view add_search(SearchedQuery& searched, std::size_t slot,
                            const store::RunRecord::VariantRecord& record, PreparedMap& prepared,
                            const Registry& registry) {
  if (!record.command.empty()) return "Outside planners show no search";
  const core::PlannedVariant variant{.settings = record.settings,
                                     .make_planner = [&registry](const core::PlannedVariant& planned) {
                                       return planners::make_built_in_planner(planned, registry);
                                     }};
  const Query ends = searched.query.ends;
  core::Session session(variant);
  try {
    const core::ResolvedVariant resolved =
        core::resolve_variant(variant, *searched.space, std::span(&ends, 1), registry);
    if (resolved.is_skipped()) return "Skipped on this map";
    session.turn_to(*searched.space, prepared, resolved);
    session.prepare();
  } catch (const Refusal&) {
    return "This program cannot run these again";
  }
  core::Answer answer;
  ExpansionOrder order;
  session.ask(ends, answer, &order);
  if (answer.fault) return "Crashed or timed out on this query";
  searched.searches.push_back({.slot = slot,
                               .order = std::move(order.nodes),
                               .expanded = answer.result.counters.expanded,
                               .path = core::path_of(answer.result)});
  return {};
}

}  // namespace

SearchedQuery search_a_query(const FigureData& figure_data, const FigureRequest& request,
                             const Registry& registry) {
  const store::RunRecord& record = figure_data.run().record();
  const auto [query, map] = choose_query(figure_data, request, registry);
  const std::optional<std::uint8_t> layer = map.layer_at(query.ends.start);
  if (!layer || layer != map.layer_at(query.ends.goal))
    throw NothingToDraw("the query runs between water and ground, so nothing was searched");

  const store::RunRecord::InstanceRecord& instance = record.instances[query.instance];
  const bool shares_name = std::ranges::count(record.instances, instance.map_name,
                                              &store::RunRecord::InstanceRecord::map_name) > 1;
  SearchedQuery searched{.query = query,
                         .space = map.layers[*layer],
                         .subject = fmt::format("Query {} on {}{}", query.query, instance.map_name,
                                                shares_name ? " in " + instance.group : "")};
  PreparedMap prepared(searched.space->domain());
  std::map<std::string_view, std::vector<std::string>> names_by_obstacle;
  for (std::size_t slot = 0; slot < figure_data.aggregates().size(); ++slot) {
    const store::RunRecord::VariantRecord& variant = record.variants[figure_data.aggregates()[slot].variant];
    const std::string_view obstacle = add_search(searched, slot, variant, prepared, registry);
    if (!obstacle.empty()) names_by_obstacle[obstacle].push_back(variant.name);
  }
  if (searched.searches.empty())
    throw NothingToDraw(
        "only this program's own algorithms show the nodes that they expand; outside planners show no "
        "search");
  if (!figure_data.map_state(query).empty())
    searched.notes.emplace_back("The map is as it was at that query, and each search starts afresh on it.");
  for (const auto& [obstacle, names] : names_by_obstacle)
    searched.notes.push_back(fmt::format("{}: {}.", obstacle, fmt::join(names, "; ")));
  return searched;
}

}  // namespace starbench::views
