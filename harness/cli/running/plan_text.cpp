#include "harness/cli/running/plan_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "harness/core/run/workload.hpp"
#include "harness/store/option_values.hpp"
#include "harness/store/run_record.hpp"
#include "harness/support/headed_table.hpp"
#include "harness/support/patterns.hpp"
#include "harness/support/text.hpp"

namespace starbench::cli {
namespace {

using Table = std::vector<std::vector<std::string>>;

std::string instances_table(const core::Experiment& experiment, const core::Workload& workload) {
  Table rows{{"group", "map", "nodes", "moves", "queries", ""}};
  std::string notes;
  std::set<std::string_view> told;
  for (const core::Slice slice : workload) {
    const core::Instance& instance = experiment.instances[slice.instance];
    for (const std::string& note : instance.notes) {
      if (told.insert(note).second) notes += printable(note) + '\n';
    }
    rows.push_back({printable(instance.group), printable(instance.map_name), with_commas(instance.node_count),
                    instance.geometry->name(), with_commas(slice.size()),
                    printable(instance.scaling_note.value_or(""))});
  }
  return headed_table(std::move(rows), "llrlrl") + notes;
}

/// Each value that an option takes on some instance.
std::string options_text(const core::Experiment& experiment, const core::Workload& workload,
                         std::size_t variant) {
  if (const auto& outside = experiment.variants[variant].outside)
    return store::planner_text(outside->command, outside->is_function) + params_text(outside->params);
  store::OptionValues values;
  for (const core::Slice slice : workload)
    values.add(experiment.instances[slice.instance].variants[0][variant].settings);
  return values.text();
}

std::string guarantees_text(const core::Experiment& experiment, const core::Workload& workload,
                            std::size_t variant) {
  std::set<double> factors;
  for (const core::Slice slice : workload) {
    const core::ResolvedVariant& resolved = experiment.instances[slice.instance].variants[0][variant];
    if (!resolved.is_skipped()) factors.insert(resolved.guarantee.factor);
  }
  if (factors.empty()) return "skipped";
  const std::string strongest = guarantee_text({*factors.begin()});
  const std::string weakest = guarantee_text({*factors.rbegin()});
  return strongest == weakest ? weakest : fmt::format("{} to {}", strongest, weakest);
}

std::string variants_table(const core::Experiment& experiment, const core::Workload& workload) {
  Table rows{{"variant", "guarantee", "options"}};
  for (std::size_t i = 0; i < experiment.variants.size(); ++i) {
    rows.push_back({printable(experiment.variants[i].name), guarantees_text(experiment, workload, i),
                    printable(options_text(experiment, workload, i))});
  }
  return headed_table(std::move(rows), "lll");
}

}  // namespace

std::string plan_text(const core::Experiment& experiment, core::Shard shard) {
  const core::Workload workload = core::workload_of(experiment, shard);
  std::uint64_t queries = 0;
  for (const core::Slice slice : workload) queries += slice.size();
  return fmt::format(
      "{}{}{}: {} x {} = {}{}. Nothing was run.\n",
      workload.empty() ? "" : instances_table(experiment, workload) + variants_table(experiment, workload),
      paint(printable(experiment.name), Colour::bold),
      shard.count > 1 ? fmt::format(", shard {}/{}", shard.index, shard.count) : "",
      counted(queries, "query", "queries"), counted(experiment.variants.size(), "variant"),
      counted(queries * experiment.variants.size(), "row"),
      experiment.repetitions > 1 ? fmt::format(", each timed {} times", experiment.repetitions) : "");
}

}  // namespace starbench::cli
