#include "harness/views/report/run_description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "harness/store/option_values.hpp"
#include "harness/support/patterns.hpp"
#include "harness/support/text.hpp"
#include "harness/views/report/html.hpp"

namespace starbench::views {
namespace {

std::string entry(std::string_view term, std::string_view text) {
  return text.empty() ? "" : fmt::format("<dt>{}</dt><dd>{}</dd>\n", term, html_text(text));
}

std::string folded(std::string_view summary, std::string_view entries) {
  return fmt::format("<details><summary>{}</summary><dl class=card>{}</dl></details>\n", summary, entries);
}

/// Its command, or its options with the defaults filled in.
std::string options_text(const store::RunRecord& record, std::size_t variant) {
  if (const store::RunRecord::VariantRecord& own = record.variants[variant]; !own.command.empty())
    return store::planner_text(own.command, own.is_function) + params_text(own.params);
  store::OptionValues values;
  for (const store::RunRecord::InstanceRecord& instance : record.instances)
    values.add(instance.variants[variant].settings);
  return values.text();
}

}  // namespace

std::string scope_text(const store::RunRecord& record, const store::Summary& summary) {
  return fmt::format("{} · {} · {} · {}", counted(record.variants.size(), "variant"),
                     counted(summary.queries, "query", "queries"), counted(summary.maps, "map"),
                     record.started.substr(0, record.started.find('T')));
}

std::string provenance_html(const store::RunRecord& record) {
  std::set<std::string> rules;
  for (const store::RunRecord::InstanceRecord& instance : record.instances)
    rules.insert(instance.geometry->description());
  std::set<std::string> machines;
  std::set<std::string> programs;
  for (const store::RunRecord::Machine& machine : record.machines) {
    machines.insert(fmt::format("{}, {}", machine.cpu, counted(machine.threads, "thread")));
    programs.insert(
        fmt::format("starbench {}, built by {} with {}", machine.version, machine.compiler, machine.flags));
  }
  const auto listed = [](const std::set<std::string>& texts) {
    return fmt::format("{}", fmt::join(texts, "; "));
  };
  std::string parts;
  for (const store::RunRecord::Part& part : record.all_parts()) {
    parts += entry("Suite", part.suite_file) + entry("Started", part.started) +
             entry("Timing", part.repetitions == 1
                                 ? "one pass over the queries"
                                 : fmt::format("the median of {} passes over the queries", part.repetitions));
  }
  std::string html = fmt::format("<dl class=card>{}{}{}{}</dl>\n", parts, entry("Rules", listed(rules)),
                                 entry("Machine", listed(machines)), entry("Program", listed(programs)));

  std::string variants;
  for (std::size_t i = 0; i < record.variants.size(); ++i)
    variants += entry(variant_html(i, record.variants[i].name), options_text(record, i));
  std::string scalings;
  for (const store::RunRecord::InstanceRecord& instance : record.instances)
    scalings += entry(html_text(instance.map_name), instance.scaling_note);
  if (!scalings.empty()) html += folded("Maps that were scaled", scalings);
  std::string readings;
  for (const store::RunRecord::InstanceRecord& instance : record.instances) {
    for (const std::string& note : instance.notes) readings += entry(html_text(instance.map_name), note);
  }
  if (!readings.empty()) html += folded("How the files were read", readings);
  std::string inputs;
  for (const core::InputFile& input : record.inputs)
    inputs += entry("<code>" + html_text(input.hash) + "</code>", input.path);
  return html + folded("Each variant's options", variants) +
         folded(counted(record.inputs.size(), "input file") + ", by hash", inputs);
}

}  // namespace starbench::views
