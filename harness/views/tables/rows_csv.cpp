#include "harness/views/tables/rows_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/store/statistics/breakdown.hpp"
#include "harness/support/markup.hpp"
#include "harness/views/tables/parameters.hpp"

namespace starbench::views {
namespace {

/// A column after those that say which query a row is of.
struct RowField {
  std::string name;
  std::function<std::string(const core::Row&)> text;
};

template <class Number>
std::string number_field(std::optional<Number> number) {
  if (!number) return "";
  const auto value = static_cast<double>(*number);
  return value == std::floor(value) && std::abs(value) < 0x1p63
             ? fmt::format("{}", static_cast<std::int64_t>(value))
             : fmt::format("{}", value);
}

/// Scripts may read the first ones by position, so new ones come last.
std::vector<RowField> row_fields(const std::vector<std::string>& named_metrics) {
  using R = const core::Row&;
  std::vector<RowField> fields{
      {"status", [](R row) { return std::string(name_of(row.status)); }},
      {"ok", [](R row) { return is_unasked(row.status) ? ""
                                : row.ok               ? "true"
                                                       : "false"; }},
      {"cost", [](R row) { return number_field(row.cost); }},
      {"optimal_cost", [](R row) { return number_field(row.optimal_cost); }}};
  const auto add_metric = [&](core::MetricId id) {
    fields.push_back({std::string(core::declared_metrics[id].name),
                      [id](R row) { return number_field(row.measured(id)); }});
  };
  for (core::MetricId id = 0; id <= core::time_metric; ++id) add_metric(id);
  fields.insert(fields.end(),
                {{"bucket", [](R row) { return number_field(row.bucket); }},
                 {"published_cost", [](R row) { return number_field(row.published_cost); }},
                 {"reason", [](R row) { return csv_text(row.reason); }},
                 {"cause", [](R row) { return csv_text(row.cause); }},
                 {"round_trip", [](R row) { return !row.time_ns     ? ""
                                                   : row.round_trip ? "true"
                                                                    : "false"; }},
                 {"round_trip_ns", [](R row) { return number_field(row.round_trip_ns); }},
                 {"claimed_time_ns", [](R row) { return number_field(row.claimed_time_ns); }},
                 {"times_ns", [](R row) { return fmt::format("{}", fmt::join(row.times_ns, " ")); }},
                 {"published_wrong", [](R row) { return row.published_wrong ? "true" : ""; }},
                 {"line", [](R row) { return row.line > 0 ? std::to_string(row.line) : ""; }}});
  for (core::MetricId id = core::time_metric + 1; id < core::declared_metrics.size(); ++id) {
    if (core::declared_metrics[id].is_field()) add_metric(id);
  }
  for (const std::string& name : named_metrics) {
    fields.push_back({name, [name](R row) { return number_field(row.measured(name)); }});
  }
  if (std::ranges::count(named_metrics, core::declared_metrics[core::update_metric].name) > 0)
    fields.push_back({"map_state", [](R row) { return csv_text(row.map_state); }});
  return fields;
}

/// The heading must name every metric before any row is written, so this takes a pass of its own.
std::vector<std::string> named_metrics_in(const store::StoredRun& run, const Selection& selection) {
  store::Breakdown breakdown(run.record(), selection, store::Breakdown::By::variant,
                             store::Breakdown::Ratios::none);
  run.for_each_query([&](std::span<const core::Row> rows, std::string_view) { breakdown.add_query(rows); });
  if (const std::string warning = breakdown.metrics().warning(); !warning.empty())
    fmt::print(stderr, "{}\n", warning);
  std::vector<std::string> names;
  for (const core::MetricId id : breakdown.named_metrics()) names.emplace_back(breakdown.metrics()[id].name);
  return names;
}

/// On a graph, x holds the node as users name it, and y is empty.
std::string end_fields(Point end, const store::RunRecord::InstanceRecord& instance) {
  const auto [x, y] = instance.geometry->place_fields(end);
  return csv_text(x) + ',' + csv_text(y);
}

/// Each with a comma before it.
std::string parameter_fields(const std::vector<std::string>& keys, const Settings& parameters) {
  std::string text;
  for (const std::string& key : keys) {
    text += ',';
    if (!parameters.has(key)) continue;
    const OptionValue& value = parameters.values().at(key);
    text += std::holds_alternative<double>(value) ? to_text(value) : csv_text(to_text(value));
  }
  return text;
}

}  // namespace

std::uint64_t print_rows_csv(const store::StoredRun& run, const Selection& selection) {
  const std::vector<RowField> fields = row_fields(named_metrics_in(run, selection));
  const std::vector<std::string> keys = Parameters(run.record(), selection).keys();
  std::vector<std::string> heading{"variant", "group",   "map",    "query",
                                   "start_x", "start_y", "goal_x", "goal_y"};
  for (const RowField& field : fields) heading.push_back(field.name);
  for (const std::string& key : keys) heading.push_back(parameter_column(key, heading));
  std::ranges::transform(heading, heading.begin(), csv_text);
  fmt::print("{}\n", fmt::join(heading, ","));
  // By variant, on the latest instance.
  std::vector<std::string> parameters(run.record().variants.size());
  std::optional<std::uint32_t> latest;
  std::uint64_t queries = 0;
  run.for_each_query([&](std::span<const core::Row> rows, std::string_view) {
    ++queries;
    const core::Row& first = rows.front();
    const store::RunRecord::InstanceRecord& instance = run.record().instances[first.instance];
    if (!selection.includes(instance)) return;
    if (std::exchange(latest, first.instance) != first.instance) {
      for (const std::uint32_t variant : selection.variants)
        parameters[variant] = parameter_fields(keys, parameters_on(run.record(), instance, variant));
    }
    const std::string query =
        fmt::format("{},{},{},{},{}", csv_text(instance.group), csv_text(instance.map_name), first.query,
                    end_fields(first.ends.start, instance), end_fields(first.ends.goal, instance));
    for (const std::uint32_t variant : selection.variants) {
      std::string line = csv_text(run.record().variants[variant].name) + ',' + query;
      for (const RowField& field : fields) (line += ',') += field.text(rows[variant]);
      fmt::print("{}{}\n", line, parameters[variant]);
    }
  });
  return queries;
}

}  // namespace starbench::views
