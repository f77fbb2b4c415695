#include "harness/views/report/report_page.hpp"

#include <fmt/format.h>

#include "harness/store/reproduction.hpp"
#include "harness/views/figures/metric_axis.hpp"
#include "harness/views/pages/page.hpp"
#include "harness/views/report/headline.hpp"
#include "harness/views/report/html.hpp"
#include "harness/views/report/report_scopes.hpp"
#include "harness/views/report/run_description.hpp"
#include "harness/views/report/search_gallery.hpp"
#include "harness/views/tables/table_formats.hpp"

namespace starbench::views {
namespace {

/// With the page's scripts and styles, this is under 10 MB, which mail servers take.
constexpr std::size_t most_page_bytes = 9'500'000;

Json variants_json(const store::RunRecord& record) {
  Json all = Json::array();
  for (const store::RunRecord::VariantRecord& variant : record.variants) {
    const VariantStyle style = style_of(all.size());
    all.push_back({{"name", printable(variant.name)},
                   {"colour", style.colour},
                   {"marker", style.marker},
                   {"glyph", style.glyph},
                   {"is_outside", !variant.command.empty()}});
  }
  return all;
}

Json measures_json(const FigureData& figure_data) {
  Json all = Json::array();
  for (const core::MetricId id : page_metrics(figure_data)) {
    const core::Metric metric = figure_data.overall().metrics()[id];
    all.push_back({{"name", metric.name},
                   {"title", title_of(figure_data, id)},
                   {"axis", axis_of(figure_data, id)},
                   {"is_lower_better", metric.better == core::Metric::Better::lower},
                   {"mean", column_key(figure_data.overall(), id)},
                   {"compared", comparison_keys(figure_data.overall(), id)}});
  }
  return all;
}

/// By variant, what changes when it is the baseline; null for those that `room` has no bytes left for.
Json baselines_json(ReportStatistics& statistics, const ReportTables& tables, std::ptrdiff_t room) {
  Json all(statistics.run().record().variants.size(), nullptr);
  const std::uint32_t own = statistics.baselines().front();
  for (const std::uint32_t baseline : statistics.baselines()) {
    if (baseline != own) statistics.compare_with(baseline);
    std::string columns = tables.packed_comparisons();
    room -= std::ssize(columns);
    if (room < 0 && baseline != own) break;
    all[baseline] = {{"columns", std::move(columns)}, {"fastest", fastest_html(statistics.summary().whole)}};
  }
  return all;
}

}  // namespace

Report make_report(const store::StoredRun& run, std::optional<std::uint32_t> baseline,
                   const Registry& registry) {
  const store::RunRecord& record = run.record();
  ReportStatistics statistics(run, baseline);
  const store::Summary& summary = statistics.summary();
  const ReportTables tables(statistics);
  FailureGallery::Section failures = statistics.gallery().section(summary);

  const Slots slots{
      {"name", html_text(record.name)},
      {"facts", html_text(scope_text(record, summary))},
      {"verdict", headline_html(run, summary)},
      {"plain_table",
       lines_html(markdown_table(make_table(summary.whole, default_column_keys(summary.whole))))},
      {"failures_link", failures.html.empty() ? "" : "<a href='#failures'>Failures</a>"},
      {"failures", std::move(failures.html)},
      {"provenance", provenance_html(record)}};
  Json data = scopes_json(statistics, tables, registry);
  data.update(failures.pictures);
  data.update({{"program", store::program_word(store::RunFrom::anywhere)},
               {"folder", std::filesystem::absolute(run.folder()).lexically_normal().string()},
               {"variants", variants_json(record)},
               {"measures", measures_json(statistics.figure_data())},
               {"keys", tables.keys()},
               {"columns", tables.packed_own_columns()},
               {"searches", searches_json(statistics, registry)},
               {"baseline", statistics.baselines().front()}});
  std::ptrdiff_t room = most_page_bytes - std::ssize(text_of(data, -1));
  for (const auto& slot : slots) room -= std::ssize(slot.second);
  data["baselines"] = baselines_json(statistics, tables, room);

  return {.html = offline_page("report", record.name + " · starbench report", slots, text_of(data, -1)),
          .warning = statistics.figure_data().warning()};
}

}  // namespace starbench::views
