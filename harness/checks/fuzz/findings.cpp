#include "harness/checks/fuzz/findings.hpp"

#include <fmt/format.h>

#include <array>

#include "harness/core/space/drawing.hpp"
#include "harness/store/statistics/failures.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

std::string tinted(std::string_view text, Colour colour, Canvas canvas) {
  return canvas.colour ? paint(text, colour) : std::string(text);
}

std::string setting_text(const WrongAnswer& wrong, const core::Geometry& geometry) {
  const auto query_text = [&geometry](Query query) {
    return fmt::format("from {} to {}", geometry.place_text(query.start), geometry.place_text(query.goal));
  };
  const auto& [map, queries, changes] = wrong.trial();
  std::string text = fmt::format("On this {}, {}", map->description(), query_text(wrong.query()));
  if (wrong.script.size() > 1) return text + ", after " + counted(wrong.script.size() - 1, "other map");
  if (queries.size() == 1) return text;
  text += queries.size() > 2                  ? ", after " + counted(queries.size() - 1, "query", "queries")
          : queries.front() == queries.back() ? ", after the same query"
                                              : ", after a query " + query_text(queries.front());
  if (changes.size() > 1) return text + " and " + counted(changes.size(), "change");
  if (changes.empty()) return text;
  return text + fmt::format(" and {} {}", changes[0].opens ? "opening" : "blocking",
                            geometry.place_text(changes[0].cell));
}

std::string drawing(const Finding& finding, Canvas canvas) {
  const bool answered = finding.status != core::Status::timeout && finding.status != core::Status::crash;
  const char* title = !answered ? "no answer" : finding.path.empty() ? "returned: no path" : "returned";
  const std::array pictures{
      core::Picture{title, finding.path},
      core::Picture{finding.optimal_path.empty() ? "there is no path" : "optimal", finding.optimal_path}};
  return finding.space->drawing()->text(finding.query, pictures, canvas);
}

std::string coverage_text(const Coverage& coverage) {
  return fmt::format("{} on {}", counted(coverage.cases, "case"), counted(coverage.maps, "map"));
}

}  // namespace

std::string outcome_text(const FuzzOutcome& outcome, const TrialSeries& series, std::size_t indent,
                         Canvas canvas) {
  const bool passed = outcome.counterexamples.empty();
  const Coverage total = passed ? outcome.total : outcome.until_first_failure;
  if (total.maps == 0 && outcome.kinds.size() == 1) {
    return fmt::format("{}: {}\n", tinted("never ran", Colour::yellow, canvas),
                       printable(outcome.kinds[0].refusal));
  }
  std::string text =
      total.maps == 0 ? tinted("never ran", Colour::yellow, canvas) + "\n"
                      : fmt::format("{} {}, in {}\n",
                                    passed ? tinted("passed", Colour::green, canvas)
                                           : tinted("FAILED", Colour::red, canvas) + " within",
                                    coverage_text(total), duration_text(static_cast<double>(total.time_ns)));
  for (std::size_t i = 0; passed && i < outcome.kinds.size(); ++i) {
    const FuzzOutcome::OnKind& kind = outcome.kinds[i];
    const std::string& description = series.kinds()[i].description;
    if (kind.cases == 0) {
      text += fmt::format("{:{}}{} on {}: {}\n", "", indent, tinted("not tried", Colour::yellow, canvas),
                          description, printable(kind.refusal));
    } else if (outcome.kinds.size() > 1) {
      text += fmt::format("{:{}}{} on {}\n", "", indent, counted(kind.cases, "case"), description);
    }
  }
  return text;
}

Finding finding_of(const Counterexample& counterexample, const Explanation& explanation, Canvas canvas) {
  const WrongAnswer& wrong = counterexample.wrong;
  const std::shared_ptr<const core::Space> space = wrong.map()->space();
  std::string text = fmt::format("{}:\n{}: {}\n", setting_text(wrong, *space->geometry()),
                                 name_of(wrong.verdict.status), printable(wrong.verdict.reason));
  if (counterexample.shrinking == Counterexample::Shrinking::out_of_time) {
    text += "Shrinking ran out of time, so a smaller map may fail too.\n";
  } else if (counterexample.shrinking == Counterexample::Shrinking::unrepeatable) {
    text +=
        "The failure does not repeat reliably, so it is not shrunk. Does the search depend on chance or "
        "timing?\n";
  }
  Finding finding{.status = wrong.verdict.status,
                  .reason = wrong.verdict.reason,
                  .cause = joined_texts(explanation.causes),
                  .space = space,
                  .query = wrong.query(),
                  .path = space->spelled_out(wrong.path),
                  .optimal_path = space->plain_oracle()->optimal_path(wrong.query())};
  finding.text = text + "\n" + drawing(finding, canvas);
  for (const core::Cause& cause : explanation.causes)
    finding.text += '\n' + store::cause_text(cause, "Likely cause");
  for (const core::Cause& cause : explanation.other_causes) {
    finding.text += '\n' + store::cause_text(cause, "In other cases, likely cause");
  }
  return finding;
}

}  // namespace starbench::checks
