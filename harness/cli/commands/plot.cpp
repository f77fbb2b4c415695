#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "harness/cli/commands/selection_flags.hpp"
#include "harness/store/drawn_outputs.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"
#include "harness/views/figures/figures.hpp"

namespace starbench::cli {
namespace {

struct PlotArguments {
  std::string folder;
  views::SelectionNames selection;
  views::FigureRequest request;
  std::optional<std::string> output;
  std::string formats = fmt::format("{}", fmt::join(store::figure_formats, ","));
  double inches = views::FigureOutput().inches;
};

ExitStatus plot(const PlotArguments& options, const Registry& registry) {
  if (options.inches < 2.5 || options.inches > 20) throw InputError("--width is in inches, from 2.5 to 20");
  if ((options.request.map || options.request.query) && options.request.kind.value_or("map") != "map") {
    throw InputError(
        "--map and --query choose the query of the map figure, and narrow no other; leave them out");
  }
  const store::StoredRun run(options.folder);
  const views::FigureOutput output{
      options.output.value_or(run.folder() / store::figures_folder),
      views::names_in({store::figure_formats.begin(), store::figure_formats.end()}, options.formats,
                      "format"),
      options.inches};

  views::FigureRequest request = options.request;
  if (request.kind == "pareto" && request.x && !request.metric) request.metric = std::exchange(request.x, {});
  const bool has_axes = request.x || request.y || request.against;
  if (has_axes && !request.kind) request.kind = "sweep";
  if (has_axes && request.kind != "sweep")
    throw InputError("--x, --y and --against are for the sweep figure; for another, see --metric");
  if (request.metric == "time") request.metric = "time_ns";
  const views::Selection selection = options.selection.resolve(run.record());
  views::FigureData figure_data(run, selection, request.metric);
  run.for_each_query([&](std::span<const core::Row> rows, std::string_view) { figure_data.add_query(rows); });
  figure_data.finish(run.preparations());
  const std::vector<views::Figure> figures = views::make_figures(figure_data, request, registry);
  if (figures.empty()) throw InputError({options.folder}, "the run has no passing row to draw");
  if (!views::draw_figures(figures, figure_data, output))
    throw InputError(std::string(views::matplotlib_advice));

  if (const std::string warning = figure_data.warning(); !warning.empty())
    fmt::print(stderr, "{}.\n", warning);
  const std::string endings =
      output.formats.size() == 1 ? output.formats[0] : fmt::format("{{{}}}", fmt::join(output.formats, ","));
  for (const views::Figure& figure : figures) {
    fmt::print("{}.{}\n  {}\n", printable((output.folder / figure.name).string()), endings,
               paint(printable(figure.title + ". " + figure.caption), Colour::dim));
  }
  return ExitStatus::ok;
}

Invocation prepare_plot(const Registry& registry) {
  const auto options = std::make_shared<PlotArguments>();
  std::vector<Argument> arguments = selection_arguments(options->folder, options->selection);
  arguments.insert(
      arguments.end(),
      {{"KIND", &options->request.kind, "The kind of figure (default: all that apply)", "", false,
        views::figure_kinds()},
       {"-o,--output", &options->output, "Where to write (default: DIR/figures)", "FOLDER"},
       {"--format", &options->formats, "A comma list of png, svg and pdf (default: all three)", "FORMATS"},
       {"--width", &options->inches,
        fmt::format("A column's width (default: {}); crowded figures span two", options->inches), "INCHES"},
       {"--metric", &options->request.metric,
        "The counter or metric to draw (default: expansions, time, and the spread of the first named "
        "metrics)",
        "NAME"},
       {"--x", &options->request.x,
        "For sweep: an option or param, a comma list of those that share the axis, or bucket (default: the "
        "one "
        "swept furthest)",
        "KEY"},
       {"--y", &options->request.y,
        "For sweep: a column of a table, such as expanded (the default), expanded-ratio, time, speed-up or "
        "mean-ratio",
        "NAME"},
       {"--against", &options->request.against,
        "For sweep: draw ratios to this family at the same x, not to the baseline", "FAMILY"},
       {"--map", &options->request.map,
        "The map for the map figure (default: the first on which the variants differ)", "NAME"},
       {"--query", &options->request.query,
        "The query for the map figure (default: a long one on which they differ)", "N"}});
  return {arguments, [options, &registry] { return plot(*options, registry); }};
}

}  // namespace

Command plot_command() {
  return {"plot", Command::Topic::show, "Draw a run's figures, sized for a paper",
          "starbench plot results/first scatter --variant dijkstra,astar --format pdf", prepare_plot};
}

}  // namespace starbench::cli
