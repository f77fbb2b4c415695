#include "harness/views/report/headline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/store/reproduction.hpp"
#include "harness/store/statistics/break_even.hpp"
#include "harness/store/statistics/time_sources.hpp"
#include "harness/support/text.hpp"
#include "harness/views/report/html.hpp"
#include "harness/views/tables/selection.hpp"
#include "harness/views/tables/table.hpp"

namespace starbench::views {
namespace {

std::string banner(std::string_view kind, std::string_view heading, std::string_view body) {
  return fmt::format("<div class={}><h2>{}</h2>{}</div>\n", kind, heading, body);
}

std::string paragraphs(const store::Notes& notes) {
  std::string html;
  for (const std::string& note : notes) html += "<p>" + html_text(note) + "</p>";
  return html;
}

/// What changes cost, and the rows that were not asked or have no optimum.
std::string remarks_html(const store::Summary& summary) {
  store::Notes notes;
  note_break_evens(notes, summary.whole);
  note_unasked(notes, summary.whole);
  note_legal(notes, summary.whole);
  return paragraphs(notes);
}

std::string failures_html(const store::RunRecord& record, const store::Summary& summary,
                          const std::string& rest) {
  std::string items;
  std::size_t broken = 0;
  for (std::size_t i = 0; i < summary.variants.size(); ++i) {
    const store::Summary::VariantSummary& variant = summary.variants[i];
    if (variant.failures.empty()) continue;
    ++broken;
    std::vector<std::string> parts;
    for (const auto& [status, failures] : variant.failures) {
      parts.push_back(fmt::format("{} {}", with_commas(failures.count), name_of(status)));
      const std::vector<std::string> causes = failures.likely_causes();
      if (!causes.empty())
        parts.back() += html_text(fmt::format(" (likely cause: {})", fmt::join(causes, "; ")));
    }
    items += fmt::format("<li><a href='#failures-{}'><b>{}</b></a> promised {} and failed {} of {}: {}.</li>",
                         i, html_text(record.variants[i].name), guarantee_text(variant.overall.guarantee),
                         with_commas(variant.overall.tally.failed),
                         counted(variant.overall.tally.asked(), "query", "queries"), fmt::join(parts, ", "));
  }
  return banner("broken",
                fmt::format("{} of {} broke {} guarantee", broken,
                            counted(summary.variants.size(), "variant"), broken == 1 ? "its" : "their"),
                "<ul>" + items + "</ul>" + rest);
}

std::string file_faults_html(const store::Summary& summary) {
  std::string items;
  for (const auto& [file, faults] : summary.file_faults) {
    std::vector<std::string> parts;
    if (faults.wrong_lengths.count > 0) parts.push_back(counted(faults.wrong_lengths.count, "wrong length"));
    if (faults.invalid_queries.count > 0)
      parts.push_back(counted(faults.invalid_queries.count, "query", "queries") + " with a blocked end");
    items += fmt::format("<li>{}: {}, in {}.</li>", html_text(file), fmt::join(parts, " and "),
                         counted(faults.queries, "row"));
  }
  return fmt::format(
      "<div class=warning><details><summary>Faults in {}, which fail no "
      "variant</summary><ul>{}</ul></details></div>",
      counted(summary.file_faults.size(), "benchmark file"), items);
}

std::string rest_of_run_html(const store::StoredRun& run) {
  const std::string opening = "<p>Everything below covers these queries only. ";
  if (run.record().complete) return opening + "For the whole run, merge the folders of all its shards.</p>";
  const std::string command = store::resuming_command(run.record(), run.folder());
  return opening + (command.empty()
                        ? "To finish the run, give its command again with <code>--resume</code>.</p>"
                        : "This finishes the run:</p>" + command_html(command));
}

}  // namespace

std::string fastest_html(const store::Breakdown& whole) {
  using One = const store::Aggregate*;
  const std::vector<store::Aggregate>& all = whole.scopes().front().aggregates;
  const core::MetricId time = whole.ranking_time();
  const bool has_updates = time != core::time_metric;
  std::vector<One> rivals;
  bool all_have_means = true;
  for (const store::Aggregate& one : all) {
    if (!one.guarantee.is_optimal() || one.tally.failed > 0 || one.tally.asked() == 0) continue;
    if (one.mean(time)) rivals.push_back(&one);
    all_have_means = all_have_means && one.mean(time);
  }
  if (rivals.empty() || all.size() < 2) return "";
  const auto mean_of = [&](One one) { return one->mean(time).value_or(HUGE_VAL); };
  const auto name_of = [&](One one) { return "<b>" + html_text(whole.name_at(one->variant)) + "</b>"; };
  const One fastest = std::ranges::min(rivals, {}, mean_of);
  const One baseline = &all[whole.baseline_slot()];
  std::string html = fmt::format(
      "The {} that keeps a promise of optimal paths{} is {}, with a mean {} of {} a query",
      rivals.size() > 1 ? "fastest" : "only one", all_have_means ? "" : ", and has a mean,", name_of(fastest),
      has_updates ? "total time, with updates," : "time", duration_text(mean_of(fastest)));
  if (fastest != baseline && baseline->mean(time))
    html += fmt::format(", against {} for {}", duration_text(mean_of(baseline)), name_of(baseline));
  // The two measures can disagree, and a reader who sees both columns should be told why.
  const auto speed_up_of = [](One one) { return one->speed_up().value_or(0); };
  const One leader = std::ranges::max(rivals, {}, speed_up_of);
  if (speed_up_of(leader) <= speed_up_of(fastest)) return html + '.';
  return fmt::format(
      "{}. By speed-up, which weighs short and long queries alike, {} leads it: {}× against {}×.", html,
      name_of(leader), ratio_text(speed_up_of(leader)), ratio_text(speed_up_of(fastest)));
}

std::string headline_html(const store::StoredRun& run, const store::Summary& summary) {
  const store::RunRecord& record = run.record();
  std::string html;
  const std::string warning = partial_run_warning(record, summary.queries);
  if (!warning.empty()) html += banner("warning", warning, rest_of_run_html(run));
  if (const store::TimeSources sources = time_sources(record, Selection::whole(record));
      !sources.warning.empty())
    html += banner("warning", sources.warning, paragraphs(sources.notes));
  std::uint64_t answers = 0;
  for (const store::Summary::VariantSummary& variant : summary.variants)
    answers += variant.overall.tally.asked();
  const std::string rest =
      fmt::format("<p id=fastest>{}</p>{}", fastest_html(summary.whole), remarks_html(summary));
  if (summary.failed_rows() > 0) {
    html += failures_html(record, summary, rest);
  } else if (answers > 0) {
    html += banner(
        "kept",
        warning.empty() ? "Every variant kept its guarantee" : "Every variant has kept its guarantee so far",
        fmt::format("<p>{}, each checked step by step and held against an independent optimum.</p>{}",
                    counted(answers, "answer"), rest));
  }
  return summary.file_faults.empty() ? html : html + file_faults_html(summary);
}

}  // namespace starbench::views
