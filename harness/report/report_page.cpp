#include "harness/report/report_page.hpp"

#include <fmt/core.h>

#include "harness/figures/figures.hpp"
#include "harness/pages/packing.hpp"
#include "harness/pages/page.hpp"
#include "harness/report/failure_gallery.hpp"
#include "harness/report/run_description.hpp"
#include "harness/report/table.hpp"
#include "harness/support/files.hpp"
#include "harness/support/markup.hpp"
#include "harness/support/text.hpp"

namespace starbench {
namespace {

/// A longer table would make the page slow, and nobody reads one by eye.
constexpr std::size_t most_table_lines = 2000;

std::vector<std::string> report_columns(const Breakdown& breakdown) {
  std::vector<std::string> keys;
  const bool compares = breakdown.selection().variants.size() > 1;
  const bool overall = breakdown.by() == Breakdown::By::variant;
  for (const std::string& key : default_column_keys(breakdown)) {
    keys.push_back(key);
    if (key == "guarantee" && !overall) keys.back() = "queries";
    if (key == "expanded" && compares) keys.emplace_back("expanded-ratio");
    if (key == "expanded" && compares && overall)
      keys.insert(keys.end(), {"expanded-interval", "expanded-wins"});
  }
  if (compares && overall) keys.emplace_back("time-wins");
  return keys;
}

/// A tab for each breakdown that says more than the one before it.
std::string tables_html(std::initializer_list<const Breakdown*> breakdowns) {
  constexpr std::array<std::string_view, 3> names{"variant", "group", "map"};
  std::string tabs;
  std::string tables;
  std::size_t slices = 0;
  for (const Breakdown* breakdown : breakdowns) {
    if (breakdown->slices().size() <= slices) continue;
    const bool first = slices == 0;
    slices = breakdown->slices().size();
    const std::string_view name = names[static_cast<std::size_t>(breakdown->by())];
    const std::size_t lines = slices * breakdown->selection().variants.size();
    tabs += fmt::format("<button aria-controls=by-{0} aria-pressed={1}>By {0}</button>", name, first);
    tables += fmt::format(
        "<div id=by-{}{}>{}</div>", name, first ? "" : " hidden",
        first || lines <= most_table_lines
            ? html_table(make_table(*breakdown, report_columns(*breakdown)))
            : fmt::format("<p>This table has {}. <code>starbench table DIR --by {}</code> prints it.</p>",
                          counted(lines, "line"), name));
  }
  return slices > 1 ? fmt::format("<div class=tabs>{}</div>{}", tabs, tables) : tables;
}

std::string figures_html(const Samples& samples, const Registry& registry,
                         std::vector<std::string>& warnings) {
  const std::vector<Figure> figures = make_figures(samples, {}, registry);
  if (figures.empty()) return "<p>The run has no passing row to draw.</p>";
  const ScratchFolder scratch;
  if (!draw_figures(figures, samples, {scratch.path(), {"svg"}})) {
    warnings.push_back(fmt::format("This report has no figures, since {}", matplotlib_advice));
    return fmt::format("<p>{}.</p>", html_text(warnings.back()));
  }
  std::string html =
      "<p class=soft><code>starbench plot DIR</code> writes these as PNG, SVG and PDF.</p><div "
      "class=figures>";
  for (const Figure& figure : figures) {
    html += fmt::format(
        "<figure id={0} class='card{1}'><figcaption><h3>{2}</h3><p class=soft>{3}</p></figcaption>"
        "<div class=picture><img alt='{2}' src='data:image/svg+xml;base64,{4}'></div></figure>\n",
        figure.name, figure.wide ? " wide" : "", html_text(figure.title), html_text(figure.caption),
        base64(read_file(scratch.path() / (figure.name + ".svg"))));
  }
  return html + "</div>";
}

}  // namespace

Report make_report(const StoredRun& run, const Selection& selection, const Registry& registry) {
  const RunRecord& record = run.record();
  Summariser summariser(record);
  Samples samples(run, selection);
  Breakdown by_group(run, selection, Breakdown::By::group);
  Breakdown by_map(run, selection, Breakdown::By::map);
  FailureGallery gallery(run);
  run.for_each_query([&](std::span<const Row> rows, std::string_view) {
    summariser.add_query(rows);
    samples.add_query(rows);
    by_group.add_query(rows);
    by_map.add_query(rows);
    gallery.add_query(rows);
  });
  const Summary summary = summariser.summary(run.preparations());
  const FailureGallery::Section failures = gallery.section(summary);

  Report report;
  if (!samples.overall().warning().empty()) report.warnings.push_back(samples.overall().warning());
  const Slots slots{{"name", html_text(record.name)},
                    {"facts", html_text(scope_text(record, summary))},
                    {"verdict", verdict_html(record, summary)},
                    {"tables", tables_html({&samples.overall(), &by_group, &by_map})},
                    {"figures", figures_html(samples, registry, report.warnings)},
                    {"failures_link", failures.html.empty() ? "" : "<a href='#failures'>Failures</a>"},
                    {"failures", failures.html},
                    {"provenance", provenance_html(record)}};
  report.html = offline_page("report", record.name + " · starbench report", slots, failures.data_json);
  return report;
}

}  // namespace starbench
