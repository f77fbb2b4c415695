#include "harness/views/replay/query_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/store/statistics/failures.hpp"
#include "harness/support/text.hpp"
#include "harness/views/pages/scene_json.hpp"
#include "harness/views/pages/variant_style.hpp"
#include "harness/views/replay/search_data.hpp"

namespace starbench::views {
namespace {

using core::Status;

std::string summary_line(const SolvedVariant& variant) {
  const core::Row& row = variant.row;
  if (is_unasked(row.status) || row.status == Status::invalid_query) return "Not asked";
  std::string text = row.cost ? "Cost " + length_text(*row.cost) : row.ok ? "No path" : "No legal path";
  const bool differs = row.status == Status::suboptimal || row.status == Status::legal;
  if (differs && row.cost && row.optimal_cost.value_or(0) > 0) {
    text += fmt::format(" ({:+.2f}%)", 100 * (*row.cost / row.optimal_cost.value_or(1) - 1));
  }
  if (row.time_ns) text += " · " + duration_text(static_cast<double>(*row.time_ns));
  return text + " · promises " + guarantee_text(variant.guarantee);
}

/// Such as `The start [3, 4] is a blocked cell`, or else what the oracle found.
std::string finding(const SolvedQuery& solved) {
  if (solved.query.kind != core::PlannedQuery::Kind::blocked_end) return solved.oracle_text();
  const Query ends = solved.query.ends;
  const bool at_start = !solved.map->layer_at(ends.start);
  return fmt::format("The {} {} is a blocked cell", at_start ? "start" : "goal",
                     solved.instance->geometry->place_text(at_start ? ends.start : ends.goal));
}

std::string reason_text(const SolvedVariant& variant, const SolvedQuery& solved) {
  const core::Row& row = variant.row;
  if (is_unasked(row.status)) return variant.why_unasked;
  if (row.status == Status::invalid_query) return finding(solved) + ", so there is nothing to search";
  if (row.ok && variant.trace.is_cut)
    return "Only the first " + counted(variant.trace.expansions.size(), "expansion") + " are replayed";
  return row.ok ? "" : row.reason;
}

std::string causes_text(const core::Row& row) {
  std::string text;
  for (const core::Cause& cause : store::proved_causes(row)) text += store::cause_text(cause, "Likely cause");
  return text;
}

std::string_view verdict_name(const core::Row& row) {
  if (is_unasked(row.status) || row.status == Status::invalid_query) return "unasked";
  return row.ok ? "kept" : "broken";
}

Json outcome_json(const SolvedVariant& variant, const SolvedQuery& solved, const core::Scene& scene,
                  const Pack& pack) {
  const core::Row& row = variant.row;
  Json metrics = Json::array();
  for (const core::Metric& metric : solved.metrics()) {
    if (metric.name == core::declared_metrics[core::time_metric].name) continue;
    const std::string text = metric_text(row, metric, *solved.instance->geometry);
    metrics.push_back(
        {{"name", metric.name}, {"title", metric_heading(metric)}, {"text", text == "-" ? "–" : text}});
  }
  const Route route = route_of(solved.space(), scene, row.ends, row.path.value_or(core::Path()));
  return {{"name", printable(variant.name)},
          {"look", look_json(row.variant)},
          {"status", name_of(row.status)},
          {"verdict", verdict_name(row)},
          {"summary", summary_line(variant)},
          {"reason", reason_text(variant, solved)},
          {"cause", causes_text(row)},
          {"unseen", variant.trace.reached.empty() && variant.trace.expansions.empty()},
          {"metrics", std::move(metrics)},
          {"path", pack_array(pack, coordinates_of(route.points))},
          {"fault", fault_json(route)},
          {"events", search_json(variant.trace, solved.space(), scene, pack)}};
}

}  // namespace

Json look_json(std::size_t variant) {
  return {{"colour", style_of(variant).colour}, {"glyph", style_of(variant).glyph}};
}

Json query_json(const SolvedQuery& solved, const core::Scene& scene, const Pack& pack) {
  const core::Geometry& geometry = *solved.instance->geometry;
  const Query ends = solved.query.ends;
  std::string setting = scene.size_text;
  for (const auto& [key, value] : geometry.suite_keys()) setting += fmt::format(", {}: {}", key, value);
  const bool needs_optimal_path = std::ranges::any_of(
      solved.variants, [](const SolvedVariant& variant) { return variant.row.status != Status::optimal; });
  const core::Path optimal_path = needs_optimal_path ? solved.optimal_path() : core::Path();

  Json outcomes = Json::array();
  for (const SolvedVariant& variant : solved.variants)
    outcomes.push_back(outcome_json(variant, solved, scene, pack));
  return {{"number", solved.query.index},
          {"heading", fmt::format("{}, from {} to {}", printable(solved.instance->map_name),
                                  geometry.place_text(ends.start), geometry.place_text(ends.goal))},
          {"facts", fmt::format("{}. {}.", setting, finding(solved))},
          {"ends", pack_array(pack, coordinates_of(located(scene, ends)))},
          {"optimal_path", pack_array(pack, coordinates_of(located(scene, optimal_path)))},
          {"optimal_name", solved.optimal_path_name()},
          {"outcomes", std::move(outcomes)}};
}

}  // namespace starbench::views
