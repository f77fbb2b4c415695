#include "harness/checks/compare/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>
#include <set>

#include "harness/checks/compare/checks.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

constexpr int repetitions_for_timing = 3;

/// Adds a note if the runs' machines differ in what `describe` says of them.
template <class Describe>
void note_difference(const store::RunRecord& base, const store::RunRecord& fresh, std::string_view what,
                     Describe describe, std::vector<std::string>& notes) {
  const auto described = [&](const store::RunRecord& run) {
    std::set<std::string> texts;
    for (const store::RunRecord::Machine& machine : run.machines) texts.insert(describe(machine));
    return fmt::format("{}", fmt::join(texts, " and "));
  };
  if (described(base) == described(fresh)) return;
  notes.push_back(fmt::format("the runs used different {}, so their times may not compare: {}, then {}", what,
                              described(base), described(fresh)));
}

std::vector<std::string> notes_on(const store::RunRecord& base, const store::RunRecord& fresh, bool timed) {
  using Machine = store::RunRecord::Machine;
  std::vector<std::string> notes;
  const auto cpu = [](const Machine& machine) { return machine.cpu; };
  const auto build = [](const Machine& machine) {
    return fmt::format("starbench {} ({} {})", machine.version, machine.compiler, machine.flags);
  };
  const auto threads = [](const Machine& machine) { return std::to_string(machine.threads); };
  note_difference(base, fresh, "CPUs", cpu, notes);
  note_difference(base, fresh, "builds", build, notes);
  if (!timed) return notes;
  note_difference(base, fresh, "numbers of threads", threads, notes);
  if (base.repetitions != fresh.repetitions || base.repetitions < repetitions_for_timing) {
    notes.push_back(
        fmt::format("the runs have {} and {} repetitions; for steady times give both the same "
                    "number, {} or more",
                    base.repetitions, fresh.repetitions, repetitions_for_timing));
  }
  return notes;
}

/// A misspelt name would gate nothing, and pass.
void check_are_known(const std::vector<std::string>& gated, const std::map<std::string, VariantRows>& base,
                     const std::map<std::string, VariantRows>& fresh) {
  std::set<std::string> known{"cost", "expanded", "memory", "time"};
  for (const auto* run : {&base, &fresh}) {
    for (const auto& [variant, samples] : *run) known.insert(samples.metrics.begin(), samples.metrics.end());
  }
  for (const std::string& name : gated) {
    if (known.contains(name)) continue;
    throw InputError(
        fmt::format("neither run has a metric '{}'; {}", name, suggest(name, {known.begin(), known.end()})));
  }
}

}  // namespace

bool Comparison::passed() const {
  return faults.empty() &&
         std::ranges::all_of(variants, [](const VariantComparison& one) { return one.regressions.empty(); });
}

Comparison compare_runs(const store::StoredRun& base, const store::StoredRun& fresh,
                        const Allowances& allowances) {
  Comparison comparison{.notes = notes_on(base.record(), fresh.record(), allowances.time.has_value())};
  MapNumbers maps;
  for (const store::StoredRun* run : {&base, &fresh}) {
    for (const auto& instance : run->record().instances) maps.emplace(instance.map_hash, maps.size());
    if (run->record().complete) continue;
    comparison.faults.push_back(
        {fmt::format("the run in {} is unfinished; finish it with run --resume", run->folder().string())});
  }
  std::vector<std::string> gated;
  gated.reserve(allowances.metrics.size());
  for (const auto& entry : allowances.metrics) gated.push_back(entry.first);
  auto reading_base = std::async(std::launch::async, [&] { return read_rows(base, maps, gated); });
  const auto fresh_rows = read_rows(fresh, maps, gated);
  const auto base_rows = reading_base.get();
  check_are_known(gated, base_rows, fresh_rows);

  for (const auto& variant : fresh.record().variants) {
    VariantComparison result{.name = variant.name};
    const VariantRows& samples = fresh_rows.at(variant.name);
    result.seconds = samples.seconds;
    check_guarantee(samples, result);
    if (const auto earlier = base_rows.find(variant.name); earlier != base_rows.end()) {
      check_against_base(earlier->second, samples, allowances, result);
    } else {
      result.presence = VariantComparison::Presence::added;
      result.notes.emplace_back("a new variant, with nothing to compare it with");
    }
    comparison.variants.push_back(std::move(result));
  }
  for (const auto& variant : base.record().variants) {
    if (fresh_rows.contains(variant.name)) continue;
    VariantComparison result{.name = variant.name, .presence = VariantComparison::Presence::missing};
    result.regressions.push_back({"the variant is missing from the new run"});
    comparison.variants.push_back(std::move(result));
  }
  return comparison;
}

}  // namespace starbench::checks
