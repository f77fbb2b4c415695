#include "harness/store/statistics/break_even.hpp"
#include "harness/store/statistics/summary.hpp"
#include "harness/store/statistics/time_sources.hpp"
#include "harness/support/json.hpp"

namespace starbench::store {
namespace {

/// An integer, if it is whole.
Json amount_json(std::optional<double> value) {
  const bool is_whole = value && std::abs(*value) < 0x1p63 && *value == std::floor(*value);
  return is_whole ? Json(static_cast<std::int64_t>(*value)) : or_null(value);
}

Json json_of(const Measure& measure, const core::Metric& metric) {
  if (measure.count == 0) return nullptr;
  return {{"rows", measure.count},
          {"total", amount_json(measure.sum())},
          {"mean", or_null(measure.mean())},
          {"worst", amount_json(measure.worst(metric.better))}};
}

void add_metrics(Json& json, const Breakdown& breakdown, const Aggregate& aggregate) {
  Json named = Json::object();
  for (core::MetricId id = 0; id < breakdown.metrics().size(); ++id) {
    const core::Metric metric = breakdown.metrics()[id];
    const Json entry = json_of(aggregate.shared[id], metric);
    if (!MetricList::is_named(id)) {
      json[std::string(metric.name)] = entry;
    } else if (!entry.is_null()) {
      named[std::string(metric.name)] = entry;
    }
  }
  json["metrics"] = std::move(named);
  if (Json& time = json["time_ns"]; !time.is_null()) {
    time["median"] = or_null(aggregate.shared.times().quantile(0.5));
    time["p99"] = or_null(aggregate.shared.times().quantile(0.99));
    time["round_trips"] = aggregate.tally.round_trips;
    time["disbelieved"] = aggregate.tally.disbelieved;
  }
}

void add_figures(Json& json, const Breakdown& breakdown, const Scope& scope, std::size_t variant) {
  const Aggregate& aggregate = scope.aggregates[variant];
  const Tally& tally = aggregate.tally;
  json["rows"] = tally.rows;
  json["failed"] = tally.failed;
  for (std::size_t i = 0; i < core::status_names.size(); ++i) {
    json["statuses"][std::string(core::status_names[i])] = tally.by_status[i];
  }
  json["cost_ratio"] = {{"mean", or_null(tally.cost_ratio.mean())},
                        {"worst", or_null(tally.cost_ratio.worst())},
                        {"infinite", tally.cost_ratio.worst() == HUGE_VAL}};
  json["shared_queries"] = aggregate.is_comparable ? scope.shared_queries : 0;
  add_metrics(json, breakdown, aggregate);
  json["distance_unit"] = scope.distance_units.size() == 1 ? Json(*scope.distance_units.begin()) : Json();
  json["preprocessing"] = {{"maps", aggregate.preprocessing_ns.count},
                           {"time_ns", amount_json(aggregate.preprocessing_ns.sum())},
                           {"bytes", amount_json(aggregate.preprocessing_bytes.worst())}};
  json["working_bytes"] = amount_json(aggregate.working_bytes.worst());
  json["speed_up"] = or_null(aggregate.speed_up());
  json["speed_up_queries"] = aggregate.ratio(speed_metric).counts().in_mean();
  if (const std::optional<BreakEven> even = break_even(scope, variant))
    json["break_even"] = {{"against", breakdown.name_at(even->rival)}, {"rate", or_null(even->rate)}};
}

Json variant_json(std::size_t index, const Summary& summary, const RunRecord& record) {
  const Summary::VariantSummary& variant = summary.variants[index];
  Json json{{"name", record.variants[index].name}};
  add_figures(json, summary.whole, summary.whole.scopes().front(), index);
  json["open_lists"] = variant.overall.open_lists;
  json["pays_off"] = variant.pay_off ? Json{{"against", record.variants[variant.pay_off->rival].name},
                                            {"after_queries", or_null(variant.pay_off->queries)}}
                                     : Json();
  Json& groups = json["groups"] = Json::array();
  for (const Scope& scope : summary.by_group.scopes()) {
    groups.push_back({{"name", scope.group}});
    add_figures(groups.back(), summary.by_group, scope, index);
  }
  return json;
}

}  // namespace

std::string summary_json(const Summary& summary, const RunRecord& record) {
  Json variants = Json::array();
  for (std::size_t i = 0; i < summary.variants.size(); ++i) {
    variants.push_back(variant_json(i, summary, record));
  }
  Json faults = Json::array();
  for (const auto& [file, found] : summary.file_faults) {
    faults.push_back({{"file", file},
                      {"queries", found.queries},
                      {"wrong_lengths", found.wrong_lengths.count},
                      {"invalid_queries", found.invalid_queries.count}});
  }
  const Json json{{"format", RunRecord::format},
                  {"complete", record.complete},
                  {"queries", summary.queries},
                  {"failed", summary.failed_rows()},
                  {"baseline", summary.whole.name_at(summary.whole.baseline_slot())},
                  {"time_sources", time_sources(record, summary.whole.selection()).notes},
                  {"variants", std::move(variants)},
                  {"file_faults", std::move(faults)}};
  return text_of(json, 1) + '\n';
}

}  // namespace starbench::store
