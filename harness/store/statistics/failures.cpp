#include "harness/store/statistics/failures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/core/space/testing/suspect.hpp"
#include "harness/store/reproduction.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"

namespace starbench::store {
namespace {

/// Results of format 1 hold causes that one answer may have fitted by luck. Only those begin like this.
bool is_guess(std::string_view cause) {
  return cause.starts_with("the path is ") || cause.starts_with("the path has ") ||
         cause.starts_with("there is no path") || cause.starts_with("x and y");
}

std::string command_line(const RunRecord& record, const core::Row& row) {
  return fmt::format("  {}\n", paint(printable(reproducing_command(record, row)), Colour::cyan));
}

/// A cause that the first row lacks comes with the command for a row that has it.
std::string causes_and_commands(const Failures& failures, const RunRecord& record) {
  std::string of_first;
  std::string of_others;
  for (const auto& [cause, count, row] : failures.causes) {
    // Only a few failures are tried again, so their share would mislead.
    const std::string share =
        cause.text.starts_with(core::earlier_query_cause)
            ? ""
            : fmt::format(" ({} of {})", with_commas(count), counted(failures.count, "failure"));
    const std::string text = cause_text(cause, "likely cause" + share, "  ");
    if (row.instance == failures.first.instance && row.query == failures.first.query) {
      of_first += text;
    } else {
      of_others += text + command_line(record, row);
    }
  }
  return of_first + command_line(record, failures.first) + of_others;
}

core::Row pathless(core::Row row) {
  row.path.reset();
  return row;
}

}  // namespace

std::vector<core::Cause> proved_causes(const core::Row& row) {
  if (!row.causes.empty() || row.cause.empty() || is_guess(row.cause)) return row.causes;
  return {{.text = row.cause}};
}

std::string cause_text(const core::Cause& cause, std::string_view label, std::string_view indent) {
  std::string text = fmt::format("{}{}: {}\n", indent, label, printable(cause.text));
  if (!cause.evidence.empty()) text += fmt::format("{}  evidence: {}\n", indent, printable(cause.evidence));
  if (!cause.fix.empty()) text += fmt::format("{}  usual fix: {}\n", indent, printable(cause.fix));
  return text;
}

void Failures::add(const core::Row& row) {
  if (count++ == 0) first = pathless(row);
  for (core::Cause& cause : proved_causes(row)) {
    const auto known =
        std::ranges::find_if(causes, [&](const Explained& one) { return one.cause.text == cause.text; });
    if (known != causes.end()) {
      ++known->count;
    } else {
      causes.push_back({std::move(cause), 1, pathless(row)});
    }
  }
}

std::vector<std::string> Failures::likely_causes() const {
  std::vector<std::string> texts(causes.size());
  std::ranges::transform(causes, texts.begin(), [](const Explained& one) { return one.cause.text; });
  return texts;
}

std::string failures_text(const std::map<core::Status, Failures>& by_status, const RunRecord& record) {
  std::string text;
  for (const auto& [status, failures] : by_status) {
    const core::Row& row = failures.first;
    const RunRecord::InstanceRecord& instance = record.instances[row.instance];
    const std::string heading = fmt::format("{}: {} on {}", printable(record.variants[row.variant].name),
                                            name_of(status), counted(failures.count, "query", "queries"));
    text += fmt::format("{}\n  {}{} query {}, {} to {}: {}\n{}\n", paint(heading, Colour::red),
                        failures.count > 1 ? "first on " : "", printable(instance.map_name), row.query,
                        instance.geometry->place_text(row.ends.start),
                        instance.geometry->place_text(row.ends.goal), printable(row.reason),
                        causes_and_commands(failures, record));
  }
  return text;
}

}  // namespace starbench::store
