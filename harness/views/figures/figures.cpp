#include "harness/views/figures/figures.hpp"

#include <fmt/format.h>

#include "harness/store/drawn_outputs.hpp"
#include "harness/store/statistics/coverage_notes.hpp"
#include "harness/store/statistics/time_sources.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "harness/support/programs.hpp"
#include "harness/support/text.hpp"
#include "harness/views/figures/charts.hpp"
#include "harness/views/figures/families.hpp"
#include "harness/views/figures/searched_query.hpp"
#include "harness/views/pages/variant_style.hpp"
#include "harness/views/tables/columns.hpp"

namespace starbench::views {
namespace {

std::string_view kind_of(std::string_view name) { return name.substr(0, name.find('-')); }

/// A figure that may be drawn.
struct FigureChoice {
  std::string name;
  /// The one that it shows, if its kind can show any.
  std::optional<core::MetricId> metric;
};

std::vector<FigureChoice> figure_choices(const FigureData& figure_data, const FigureRequest& request) {
  const store::MetricList& metrics = figure_data.overall().metrics();
  std::optional<core::MetricId> chosen;
  if (request.metric) chosen = indexes_in(metrics.names(), *request.metric, "metric").front();
  if (chosen && metrics[*chosen].name != *request.metric) throw InputError("--metric takes one name");
  std::vector<FigureChoice> all;
  const auto add_for_metric = [&](std::string_view kind, core::MetricId id) {
    std::string name =
        fmt::format("{}{}{}", kind, store::metric_figure_mark, file_name_part(metrics[id].name));
    if (std::ranges::count(all, name, &FigureChoice::name) > 0) name += fmt::format("-{}", id);
    all.push_back({std::move(name), id});
  };
  for (const std::string_view name : store::figure_names) {
    const std::string_view kind = kind_of(name);
    std::optional<core::MetricId> metric;
    if (kind != name) metric = name.ends_with("-time") ? core::time_metric : core::expanded_metric;
    if (name == "pareto") metric = core::time_metric;
    if (name == "changes") metric = core::total_metric;
    if (request.kind && *request.kind != kind) continue;
    const bool takes_any = kind == "sweep" && request.kind;
    if (!chosen || chosen == metric || takes_any) all.push_back({std::string(name), metric});
    if (metric != core::time_metric) continue;
    if (chosen && chosen != core::time_metric && chosen != core::expanded_metric)
      add_for_metric(kind, *chosen);
    for (const core::MetricId id : figure_data.overall().variants_metrics()) {
      if (!chosen && kind == "distribution" && figure_data.keeps(id)) add_for_metric(kind, id);
    }
  }
  if (all.empty())
    throw InputError("--metric is for the sweep, pareto, length, distribution, scatter and heatmap figures");
  return all;
}

/// Says which queries the figure rests on, and what its times are. Beside a table, whose notes say more of
/// those queries, the footnote is enough.
void add_notes(Figure& figure, const FigureChoice& choice, const FigureData& figure_data,
               bool is_beside_table = false) {
  const std::string_view kind = kind_of(choice.name);
  const store::Scope& whole = figure_data.overall().scopes().front();
  const bool has_metric = kind == "sweep" ? figure.metric.has_value() : kind != "map";
  const core::MetricId metric = (kind == "sweep" ? figure.metric : choice.metric).value_or(core::time_metric);
  store::Notes notes;
  if (kind == "length" || kind == "distribution" || kind == "heatmap" || kind == "pareto" ||
      kind == "changes" || kind == "sweep") {
    if (!is_beside_table) note_means(notes, figure_data.overall());
    if (has_metric) note_gaps(notes, figure_data.overall(), metric);
    if (whole.shared_queries < whole.valid_queries()) {
      const std::string basis =
          fmt::format("On {} of {} queries, which all these passed", with_commas(whole.shared_queries),
                      with_commas(whole.valid_queries()));
      figure.footnote += (figure.footnote.empty() ? "" : ". ") + basis;
      if (is_beside_table) notes.push_back(basis + '.');
    }
  }
  if (kind == "pareto" || (kind == "sweep" && !has_metric)) note_legal(notes, figure_data.overall());
  if (has_metric && (metric == core::time_metric || metric == core::total_metric)) {
    note_round_trips(notes, figure_data.overall());
    note_formulas(notes, figure_data.overall());
    figure.shows_time = true;
  }
  if (has_metric && figure_data.overall().metrics()[metric].unit == core::Metric::Unit::nanoseconds) {
    const store::TimeSources sources =
        time_sources(figure_data.run().record(), figure_data.overall().selection());
    figure.footnote += (figure.footnote.empty() || sources.warning.empty() ? "" : ". ") + sources.warning;
    if (!sources.warning.empty()) notes.push_back(sources.warning + '.');
  }
  for (const std::string& note : notes) figure.caption += ' ' + note;
}

Figure make_figure(const FigureChoice& choice, const FigureData& figure_data, const FigureRequest& request,
                   const Registry& registry) {
  const std::string_view kind = kind_of(choice.name);
  const core::MetricId metric = choice.metric.value_or(core::time_metric);
  if (kind == "changes") return changes_chart(figure_data);
  if (!figure_data.keeps(metric)) throw NothingToDraw("the run has no row");
  check_has_one_unit(figure_data, metric);
  if (kind == "map") {
    const SearchedQuery searched = search_a_query(figure_data, request, registry);
    Figure figure = map_figure(*searched.space, searched.query.ends, searched.searches, searched.subject);
    for (const std::string& note : searched.notes) figure.caption += ' ' + note;
    return figure;
  }
  if (kind == "speedup") return speedup_chart(figure_data);
  if (kind == "pareto") return pareto_chart(figure_data, metric, registry, request.kind.has_value());
  if (kind == "sweep") return sweep_chart(figure_data, request, registry);
  if (kind == "length") return length_chart(figure_data, metric);
  if (kind == "distribution") return distribution_chart(figure_data, metric);
  if (kind == "scatter") return scatter_chart(figure_data, metric);
  if (kind == "heatmap") return heat_map(figure_data, metric, registry, request.kind ? 1 : 2);
  return cactus_chart(figure_data);
}

}  // namespace

void check_has_one_unit(const FigureData& figure_data, core::MetricId metric) {
  if (figure_data.overall().metrics()[metric].unit == core::Metric::Unit::distance &&
      figure_data.overall().scopes().front().distance_units.size() > 1) {
    throw NothingToDraw("its distances are in different units; choose a --group");
  }
}

std::vector<std::string> figure_kinds() {
  std::vector<std::string> kinds;
  for (const std::string_view name : store::figure_names) {
    if (kinds.empty() || kinds.back() != kind_of(name)) kinds.emplace_back(kind_of(name));
  }
  return kinds;
}

std::optional<Figure> figure_if_any(const FigureData& figure_data, const std::string& kind,
                                    core::MetricId metric, const Registry& registry) {
  try {
    const FigureChoice choice{kind, metric};
    Figure figure =
        make_figure(choice, figure_data, {.y = column_key(figure_data.overall(), metric)}, registry);
    add_notes(figure, choice, figure_data, true);
    return figure;
  } catch (const NothingToDraw&) {
    return std::nullopt;
  }
}

std::vector<Figure> make_figures(const FigureData& figure_data, const FigureRequest& request,
                                 const Registry& registry) {
  std::vector<Figure> figures;
  std::string obstacle;
  for (const FigureChoice& choice : figure_choices(figure_data, request)) {
    const std::string& name = choice.name;
    try {
      figures.push_back(make_figure(choice, figure_data, request, registry));
      if (figures.back().name.empty()) figures.back().name = name;
      add_notes(figures.back(), choice, figure_data);
    } catch (const NothingToDraw& reason) {
      obstacle = fmt::format("there is no {} figure to draw: {}", kind_of(name), reason.what());
      if (name == "map" && (request.map || request.query)) throw InputError(obstacle);
    }
  }
  if ((request.kind || request.metric) && figures.empty()) throw InputError(obstacle);
  return figures;
}

bool draw_figures(const std::vector<Figure>& figures, const FigureData& figure_data,
                  const FigureOutput& output) {
  std::vector<FigureVariant> variants;
  for (const store::Aggregate& one : figure_data.aggregates()) {
    variants.push_back({.name = figure_data.name_at(variants.size()),
                        .index = one.variant,
                        .failed = one.tally.failed,
                        .not_run = one.tally.count(core::Status::not_run),
                        .skipped = one.tally.count(core::Status::skipped),
                        .untimed = one.tally.untimed(),
                        .disbelieved = one.tally.disbelieved,
                        .is_math = figure_data.run().record().variants[one.variant].naming.is_math});
  }
  return draw_figures(figures, variants, figure_data.warning(), output);
}

bool draw_figures(const std::vector<Figure>& figures, std::span<const FigureVariant> variants,
                  const std::string& warning, const FigureOutput& output) {
  const ScratchFolder scratch;
  Json order{{"formats", output.formats},
             {"inches", output.inches},
             {"warning", warning},
             {"figures", Json::object()}};
  for (const FigureVariant& variant : variants) {
    order["variants"].push_back({{"name", figure_name(variant.name, variant.is_math)},
                                 {"failed", variant.failed},
                                 {"not_run", variant.not_run},
                                 {"skipped", variant.skipped},
                                 {"untimed", variant.untimed},
                                 {"disbelieved", variant.disbelieved},
                                 {"colour", style_of(variant.index).colour},
                                 {"marker", style_of(variant.index).marker}});
  }
  for (const Figure& figure : figures) {
    order["figures"][figure.name] = {
        {"wide", figure.wide}, {"footnote", figure.footnote}, {"shows_time", figure.shows_time}};
    write_file(scratch.path() / (figure.name + ".json"), figure.data);
  }
  write_file(scratch.path() / "order.json", text_of(order, -1));

  const std::optional<int> status =
      run_embedded_python("scripts/figures", "matplotlib", {scratch.path().string()});
  if (!status) return false;
  if (*status != 0) throw MachineError("matplotlib could not draw the figures; its message is above");
  for (const Figure& figure : figures) {
    for (const std::string& format : output.formats) {
      const std::string file = figure.name + '.' + format;
      write_file(output.folder / file, read_file(scratch.path() / file));
    }
  }
  return true;
}

}  // namespace starbench::views
