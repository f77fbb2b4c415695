#include "harness/views/solve/solved_query.hpp"

#include <fmt/format.h>

#include <deque>

#include "harness/core/judging/changing_map.hpp"
#include "harness/core/run/run.hpp"
#include "harness/planners/outside.hpp"
#include "harness/support/text.hpp"

namespace starbench::views {
namespace {

class Recorder final : public Observer {
 public:
  Recorder(const Domain& domain, bool keep_trace, SolvedVariant& into)
      : domain_(domain), keep_trace_(keep_trace), into_(into) {}

  void reached(Point node, Point parent, Cost g, Cost h, Cost f) override {
    mark(node, core::NodeMark::open);
    if (has_room()) into_.trace.reached.push_back({node, parent, g, h, f, backward_});
  }
  void expanded(Point node, const Counters& counters) override {
    mark(node, core::NodeMark::closed);
    if (has_room()) into_.trace.expansions.push_back({node, into_.trace.reached.size(), counters, backward_});
  }
  void turned(bool backward) override { backward_ = backward; }

 private:
  /// A search that meets its nodes again and again, as IDA* does, would otherwise fill the memory.
  bool has_room() {
    Trace& trace = into_.trace;
    const std::size_t most_events = 1'000'000 + std::size_t{8} * node_count(domain_);
    trace.is_cut = trace.reached.size() + trace.expansions.size() >= most_events;
    return keep_trace_ && !trace.is_cut;
  }

  void mark(Point node, core::NodeMark mark) {
    into_.marks.resize(node_count(domain_));
    into_.marks.at(node_of(domain_, node)) = mark;
  }

  const Domain& domain_;
  bool keep_trace_;
  SolvedVariant& into_;
  bool backward_ = false;
};

}  // namespace

core::Path SolvedQuery::optimal_path() const {
  return query.is_searched() ? space().plain_oracle()->optimal_path(query.ends) : core::Path();
}

std::string SolvedQuery::optimal_path_name() const {
  return space().traits().has_optimum ? "an optimal path" : space().reference_path_name();
}

std::string SolvedQuery::oracle_text() const {
  if (query.kind == core::PlannedQuery::Kind::blocked_end) return "An end is on a blocked cell";
  if (query.kind == core::PlannedQuery::Kind::across_layers)
    return "There is no path between water and ground";
  const std::optional<double> cost = optimal_cost();
  if (!cost) return "There is no path";
  if (space().traits().has_optimum) return fmt::format("The optimal cost is {:.10g}", *cost);
  return fmt::format("No optimum is known here; {} costs {:.10g}", optimal_path_name(), *cost);
}

std::vector<core::Metric> SolvedQuery::metrics() const {
  std::vector<core::Metric> metrics;
  for (const core::Metric& metric : core::declared_metrics) {
    const auto has_it = [&](const SolvedVariant& variant) {
      return variant.row.measured(metric.name).has_value();
    };
    if (std::ranges::any_of(variants, has_it)) metrics.push_back(metric);
  }
  for (const SolvedVariant& variant : variants) {
    for (const auto& [name, value] : variant.row.measurements.own()) {
      if (std::ranges::count(metrics, name, &core::Metric::name) == 0)
        metrics.push_back(core::metric_named(name));
    }
  }
  return metrics;
}

std::string metric_heading(const core::Metric& metric) {
  return core::find_declared_metric(metric.name) ? lower_case(metric.title) : printable(metric.name);
}

std::string metric_text(const core::Row& row, const core::Metric& metric, const core::Geometry& geometry) {
  const std::optional<double> value = row.measured(metric.name);
  if (!value) return "-";
  using Unit = core::Metric::Unit;
  if (metric.unit == Unit::nanoseconds) return duration_text(*value);
  const bool is_count = *value >= 0 && *value < 1e15 && *value == std::floor(*value);
  const std::string number =
      is_count ? with_commas(static_cast<std::uint64_t>(*value)) : fmt::format("{:.6g}", *value);
  if (metric.unit == Unit::distance) return fmt::format("{} {}", number, geometry.distance_unit());
  return metric.unit == Unit::radians ? number + " rad" : number;
}

std::vector<SolvedQuery> solve_queries(const core::Experiment& experiment, const QueryChoice& first,
                                       std::size_t count, Recording recording) {
  const core::Instance& instance = experiment.instances[first.instance];
  const std::shared_ptr<const core::LoadedMap> original = instance.load();
  if (recording == Recording::enough_to_describe && original->layers.front()->drawing()->lists_expansions()) {
    constexpr NodeId most_nodes_traced = 1'000'000;
    recording = instance.node_count <= most_nodes_traced ? Recording::marks_and_trace : Recording::nothing;
  }
  std::vector<SolvedQuery> solved(
      std::min(count, core::end_of_episode(instance.queries, first.query) - first.query));
  std::optional<core::HistoryCursor> history;
  if (instance.history) {
    history.emplace(*original->layers.front(), *instance.history);
    if (instance.queries[first.query].continues_episode) history->advance_to(first.query - 1);
  }
  std::deque<Recorder> recorders;
  for (std::size_t i = 0; i < solved.size(); ++i) {
    const core::PlannedQuery& query = instance.queries[first.query + i];
    solved[i] = {
        .instance = &instance,
        .query = query,
        .map = std::make_shared<const core::LoadedMap>(core::map_at(instance, *original, query.index)),
        .variants = std::vector<SolvedVariant>(first.variants.size())};
    if (history) {
      const std::span<const CellChange> changes = history->advance_to(first.query + i);
      if (query.continues_episode) solved[i].changes.assign(changes.begin(), changes.end());
    }
    for (SolvedVariant& variant : solved[i].variants)
      recorders.emplace_back(solved[i].domain(), recording == Recording::marks_and_trace, variant);
  }

  core::Experiment part{.instances = {instance}, .variants = experiment.variants};
  core::keep_variants(part, first.variants);
  part.instances.front().load = [kept = original] { return kept; };
  planners::check_planners_start(part);
  core::RunOptions options{.keep_paths = true, .oracle = {.plain = true}};
  if (recording != Recording::nothing) {
    options.observer = [&](std::size_t variant, std::size_t position) {
      return &recorders[(position - first.query) * first.variants.size() + variant];
    };
  }
  std::size_t rows_taken = 0;
  const auto take = [&](const core::Row& row) {
    SolvedQuery& query = solved[rows_taken++ / first.variants.size()];
    SolvedVariant& variant = query.variants[row.variant];
    variant.name = part.variants[row.variant].name;
    variant.naming = part.variants[row.variant].naming;
    const core::ResolvedVariant& resolved = part.instances.front().variants[query.query.layer][row.variant];
    variant.guarantee = resolved.guarantee;
    if (row.status == core::Status::skipped) variant.why_unasked = resolved.why_skipped;
    if (row.status == core::Status::not_run) variant.why_unasked = "its planner had been given up on";
    variant.row = row;
    variant.row.variant = first.variants[row.variant];
    variant.row.instance = first.instance;
  };
  const core::Slice slice{0, static_cast<std::uint32_t>(first.query),
                          static_cast<std::uint32_t>(first.query + solved.size())};
  core::run(part, {slice}, options,
            [&](const core::FinishedBlock& block) { std::ranges::for_each(block.rows, take); });
  return solved;
}

SolvedQuery solve_query(const core::Experiment& experiment, const QueryChoice& choice, Recording recording) {
  return std::move(solve_queries(experiment, choice, 1, recording).front());
}

}  // namespace starbench::views
