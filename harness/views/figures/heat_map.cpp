#include <fmt/format.h>

#include <algorithm>

#include "harness/views/figures/charts.hpp"
#include "harness/views/figures/metric_axis.hpp"

namespace starbench::views {
namespace {

/// The variants that differ only in their heuristic and tie-breaker.
struct Sweep {
  std::string title;
  std::vector<std::string> heuristics;
  std::vector<std::string> tie_breakers;
  Json cells = Json::array();
};

std::size_t index_in(std::vector<std::string>& labels, const std::string& label) {
  if (std::ranges::count(labels, label) == 0) labels.push_back(label);
  return std::ranges::find(labels, label) - labels.begin();
}

/// The variant's choice for `key`, with the options of that choice, which are taken out of `rest`.
std::string take_choice(const std::string& key, const store::RunRecord& record, std::uint32_t variant,
                        Settings::Values& rest, const Registry& registry) {
  std::set<std::string> choices;
  for (const store::RunRecord::InstanceRecord& instance : record.instances) {
    const Settings& resolved = instance.variants[variant].settings;
    if (resolved.has(key)) choices.insert(resolved.text(key));
  }
  rest.erase(key);
  if (choices.size() != 1) return choices.empty() ? "" : "default";
  std::string label = *choices.begin();
  for (const About& about : registry.choices(key)) {
    if (about.name != *choices.begin()) continue;
    for (const Option& option : about.options) {
      if (const auto set = rest.extract(option.key))
        label += fmt::format(" {}={}", option.key, to_text(set.mapped()));
    }
  }
  return label;
}

std::string sweep_title(Settings::Values rest) {
  std::string title = to_text(rest["algorithm"]);
  rest.erase("algorithm");
  for (const auto& [key, value] : rest) title += fmt::format(", {}={}", key, to_text(value));
  return title;
}

}  // namespace

Figure heat_map(const FigureData& figure_data, core::MetricId metric, const Registry& registry,
                std::size_t least_side) {
  const store::RunRecord& record = figure_data.run().record();
  std::vector<std::string> titles;
  std::vector<Sweep> sweeps;
  for (const store::Aggregate& aggregate : figure_data.aggregates()) {
    Settings::Values rest = record.variants[aggregate.variant].settings.values();
    const std::string heuristic = take_choice("heuristic", record, aggregate.variant, rest, registry);
    const std::string tie_breaker = take_choice("tie_break", record, aggregate.variant, rest, registry);
    const std::optional<double> mean = aggregate.mean(metric);
    if (heuristic.empty() || tie_breaker.empty() || !mean) continue;
    const std::size_t index = index_in(titles, sweep_title(rest));
    if (index == sweeps.size()) sweeps.push_back({titles.back()});
    Sweep& sweep = sweeps[index];
    sweep.cells.push_back({{"variant", &aggregate - figure_data.aggregates().data()},
                           {"column", index_in(sweep.heuristics, heuristic)},
                           {"row", index_in(sweep.tie_breakers, tie_breaker)},
                           {"value", *mean},
                           {"optimal", aggregate.tally.count(core::Status::suboptimal) == 0},
                           {"failed", aggregate.tally.failed}});
  }

  Json panels = Json::array();
  for (const Sweep& sweep : sweeps) {
    if (sweep.cells.size() < 2 || std::min(sweep.heuristics.size(), sweep.tie_breakers.size()) < least_side)
      continue;
    panels.push_back({{"title", sweep.title},
                      {"columns", sweep.heuristics},
                      {"rows", sweep.tie_breakers},
                      {"cells", sweep.cells}});
  }
  if (panels.empty())
    throw NothingToDraw("it needs variants that differ only in their heuristic or tie-breaker");
  return {.title = fmt::format("{} by heuristic and tie-breaker", title_of(figure_data, metric)),
          .caption = "The mean per query. Lighter is lower.",
          .wide = panels.size() > 1,
          .data = text_of({{"metric", axis_of(figure_data, metric)}, {"panels", panels}}, -1)};
}

}  // namespace starbench::views
