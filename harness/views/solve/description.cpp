#include "harness/views/solve/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/store/statistics/failures.hpp"
#include "harness/support/headed_table.hpp"
#include "harness/support/text.hpp"
#include "harness/views/solve/events.hpp"

namespace starbench::views {
namespace {

/// Such as `Since the last query: blocked [2, 1]; opened [0, 0], [0, 1].`
std::string changes_line(const SolvedQuery& solved) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> parts;
  for (const bool opened : {false, true}) {
    std::vector<std::string> cells;
    std::size_t count = 0;
    for (const CellChange& change : solved.changes) {
      if ((change.multiplier > 0) == opened && count++ < most_named)
        cells.push_back(solved.instance->geometry->place_text(change.cell));
    }
    if (count == 0) continue;
    parts.push_back(
        fmt::format("{} {}{}", opened ? "opened" : "blocked", fmt::join(cells, ", "),
                    count > most_named ? " and " + with_commas(count - most_named) + " more" : ""));
  }
  return parts.empty() ? "" : fmt::format("Since the last query: {}.\n", fmt::join(parts, "; "));
}

std::string heading(const SolvedQuery& solved) {
  const core::Instance& instance = *solved.instance;
  return fmt::format("{}, from {} to {}. {}.\n{}\n", paint(printable(instance.map_name), Colour::bold),
                     instance.geometry->place_text(solved.query.ends.start),
                     instance.geometry->place_text(solved.query.ends.goal), solved.oracle_text(),
                     changes_line(solved));
}

std::vector<core::Picture::Expansion> expansion_order(const Trace& trace, const Domain& domain) {
  const std::vector<Event> events = events_of(trace, domain);
  std::vector<core::Picture::Expansion> order;
  for (const Event& event : events) {
    if (!event.expansion) continue;
    order.push_back({.node = point_of(domain, event.node),
                     .g = event.origin < 0 ? std::nullopt : std::optional(events[event.origin].g),
                     .backward = event.backward});
  }
  return order;
}

std::string drawings(const SolvedQuery& solved, Canvas canvas) {
  const std::unique_ptr<core::Drawing> drawing = solved.space().drawing();
  std::vector<core::Picture> pictures;
  bool failed = false;
  for (const SolvedVariant& variant : solved.variants) {
    if (is_unasked(variant.row.status)) continue;
    pictures.push_back(
        {.title = variant.name, .path = variant.row.path.value_or(core::Path()), .marks = variant.marks});
    if (drawing->lists_expansions())
      pictures.back().expansions = expansion_order(variant.trace, solved.domain());
    failed = failed || !variant.row.ok;
  }
  const core::Path optimal = failed || pictures.empty() ? solved.optimal_path() : core::Path();
  if (!optimal.empty()) pictures.push_back({.title = solved.optimal_path_name(), .path = optimal});
  return pictures.empty() ? "" : drawing->text(solved.query.ends, pictures, canvas) + '\n';
}

std::string table(const SolvedQuery& solved) {
  std::vector<core::Metric> metrics = solved.metrics();
  // Most searches reopen nothing, and the table is wide enough.
  std::erase_if(metrics, [&](const core::Metric& metric) {
    return metric.name == "reopened" &&
           std::ranges::none_of(solved.variants, [&](const SolvedVariant& variant) {
             return variant.row.measured(metric.name) > 0;
           });
  });
  std::vector<std::vector<std::string>> lines{{"variant", "guarantee", "status", "cost"}};
  for (const core::Metric& metric : metrics) lines.front().push_back(metric_heading(metric));
  for (const SolvedVariant& variant : solved.variants) {
    const core::Row& row = variant.row;
    const Colour colour = is_unasked(row.status) ? Colour::yellow : row.ok ? Colour::green : Colour::red;
    lines.push_back({printable(variant.name),
                     row.status == core::Status::skipped ? "-" : guarantee_text(variant.guarantee),
                     paint(name_of(row.status), colour), row.cost ? fmt::format("{:.10g}", *row.cost) : "-"});
    for (const core::Metric& metric : metrics) {
      lines.back().push_back(metric_text(row, metric, *solved.instance->geometry));
    }
  }
  return headed_table(std::move(lines), "lllr" + std::string(metrics.size(), 'r'));
}

std::string failures(const SolvedQuery& solved) {
  std::string text;
  for (const SolvedVariant& variant : solved.variants) {
    if (!variant.why_unasked.empty()) {
      text += fmt::format("{} {}: {}\n", paint(name_of(variant.row.status), Colour::yellow),
                          printable(variant.name), printable(variant.why_unasked));
    }
    if (variant.row.ok) continue;
    text += fmt::format("{} {}: {}\n", paint("FAILED", Colour::red), printable(variant.name),
                        printable(variant.row.reason));
    for (const core::Cause& cause : variant.row.causes)
      text += store::cause_text(cause, "likely cause", "  ");
  }
  return text;
}

}  // namespace

std::string describe(const SolvedQuery& solved, Canvas canvas) {
  return heading(solved) + drawings(solved, canvas) + table(solved) + failures(solved);
}

}  // namespace starbench::views
