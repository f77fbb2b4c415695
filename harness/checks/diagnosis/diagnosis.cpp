#include "harness/checks/diagnosis/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/checks/diagnosis/earlier_queries.hpp"
#include "harness/core/judging/changing_map.hpp"
#include "harness/store/reproduction.hpp"
#include "harness/store/statistics/failures.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

constexpr double seconds_for_all_diagnoses = 30;
constexpr std::size_t most_kept_rows = 64;
constexpr std::size_t most_kept_maps = 8;
/// Each takes as long to make as the map took to read.
constexpr std::size_t most_changed_maps = 64;
constexpr std::size_t most_kinds_of_map = 4;

/// For the cause that the run itself gives to a failure on a map that changes.
core::Cause cause_in_episode(const std::string& text) {
  const bool is_stale = text == core::stale_answer_cause;
  return {.name = is_stale ? "stale-answer" : "earlier-query",
          .text = text,
          .evidence = "A new planner, given the map as it then was, passed that query.",
          .fix = is_stale
                     ? ""
                     : "Reset what each query leaves behind, and repair on each change whatever is kept."};
}

Reply reply_in(const core::Row& row) {
  return {row.ends, row.path.value_or(core::Path()), row.status, row.ok};
}

}  // namespace

CauseFinder* Diagnosis::finder_for(std::uint32_t variant, const core::Instance& instance,
                                   const core::Geometry::LoadSpace& load) {
  VariantState& known = variants_[variant];
  const core::Geometry& geometry = *instance.geometry;
  const auto [entry, is_new] = known.finders_by_geometry.try_emplace(&geometry);
  if (!is_new) return entry->second;
  const std::shared_ptr<const core::TrialGenerator> generator = geometry.generator(load);
  if (!generator) return nullptr;
  double seconds_left = seconds_for_all_diagnoses;
  for (const auto& [kind, finder] : known.finders) seconds_left -= finder.seconds_spent();
  const double seconds =
      is_patient_ ? seconds_for_a_patient_diagnosis : std::clamp(seconds_left, 0.0, seconds_for_a_diagnosis);
  return entry->second = &known.finders
                              .try_emplace(generator->description(), experiment_.variants[variant], registry_,
                                           geometry, generator, seconds)
                              .first->second;
}

std::vector<core::Cause> Diagnosis::causes_of(const core::Row& row, const core::LoadedMap& map,
                                              std::uint8_t layer) {
  if (row.status == core::Status::timeout) return {};
  // Two kinds of row are tested for needing earlier queries: the first of each status, whose printed command
  // must reproduce it, and those that the run saw a new planner pass once, which may have been chance.
  if (row.map_state.empty() && (variants_[row.variant].tried_alone.insert(row.status).second ||
                                row.cause == core::earlier_query_cause)) {
    const double seconds = is_patient_ ? seconds_for_a_patient_diagnosis : seconds_for_a_diagnosis;
    if (auto cause = test_earlier_queries(experiment_, registry_, row, map, seconds)) return {*cause};
  }
  const core::Instance& instance = experiment_.instances[row.instance];
  const std::shared_ptr<const core::Space>& space = map.layers[layer];
  CauseFinder* const finder = finder_for(row.variant, instance, [&space] { return space; });
  if (finder == nullptr) return {};
  if (const std::pair source(row.instance, layer); std::exchange(source_of_queries_, source) != source) {
    queries_ = core::ends_on_layer(instance.queries, layer);
  }
  return finder->investigate(
      {space, instance.variants[layer][row.variant].guarantee, reply_in(row),
       row.map_state.empty() ? std::span<const Query>(queries_) : std::span(&row.ends, 1)});
}

void Diagnosis::explain(core::Row& row, const core::LoadedMap& map) {
  if (row.ok) return;
  if (row.map_state.empty()) {
    if (const auto layer = map.layer_at(row.ends.start)) row.causes = causes_of(row, map, *layer);
  } else if (!row.cause.empty()) {
    row.causes = {cause_in_episode(row.cause)};
  } else if (variants_[row.variant].changed_maps++ < most_changed_maps) {
    row.causes = causes_of(row, core::map_at(experiment_.instances[row.instance], map, row.query), 0);
  }
  row.cause = joined_texts(row.causes);
}

void Diagnosis::note(const core::Row& row) {
  if (row.ok) return;
  VariantState& known = variants_[row.variant];
  known.is_beyond_advice = known.is_beyond_advice || is_fault(row.status) || !row.map_state.empty();
  for (const core::Cause& cause : row.causes) known.noted_causes.insert(cause.name);
  std::vector<core::Row>& kept = row.cause.empty() ? known.unexplained : known.explained;
  if (kept.size() < most_kept_rows) kept.push_back(row);
}

std::vector<Transcript> Diagnosis::kept_failures(std::uint32_t variant) {
  const VariantState& known = variants_[variant];
  std::map<std::uint32_t, std::shared_ptr<const core::LoadedMap>> maps;
  std::vector<Transcript> failures;
  for (const std::vector<core::Row>* rows : {&known.unexplained, &known.explained}) {
    for (const core::Row& row : *rows) {
      const core::Instance& instance = experiment_.instances[row.instance];
      if (!maps.contains(row.instance)) {
        if (maps.size() == most_kept_maps) continue;
        maps[row.instance] = instance.load();
      }
      const std::uint8_t layer = maps[row.instance]->layer_at(row.ends.start).value_or(0);
      const std::shared_ptr<const core::Space>& space = maps[row.instance]->layers[layer];
      if (failures.empty() || failures.back().space != space) {
        failures.push_back({space, instance.variants[layer][variant].guarantee});
      }
      failures.back().replies.push_back(reply_in(row));
    }
  }
  return failures;
}

std::optional<Advice> Diagnosis::advice_for(std::uint32_t variant) {
  const VariantState& known = variants_[variant];
  if (known.is_beyond_advice) return std::nullopt;
  const std::vector<Transcript> failures = kept_failures(variant);
  const std::vector<Retest> retests = retests_of(experiment_, variant);
  std::set<const CauseFinder*> tried;
  const auto advice_from = [&](const core::Instance& instance) -> std::optional<Advice> {
    CauseFinder* const finder =
        finder_for(variant, instance, [&] { return instance.load()->layers.front(); });
    if (finder == nullptr || tried.size() == most_kinds_of_map || !tried.insert(finder).second) return {};
    return find_advice(experiment_.variants[variant], registry_, *finder, failures, retests);
  };
  for (const std::vector<core::Row>* rows : {&known.unexplained, &known.explained}) {
    for (const core::Row& row : *rows) {
      if (std::optional<Advice> found = advice_from(experiment_.instances[row.instance])) return found;
    }
  }
  // Part of its rules may show only on another kind of map, as a step cost does only on terrain.
  if (std::ranges::none_of(tried, &CauseFinder::follows_other_rules)) return std::nullopt;
  for (const core::Instance& instance : experiment_.instances) {
    if (std::optional<Advice> found = advice_from(instance)) return found;
  }
  return std::nullopt;
}

std::string Diagnosis::remarks_on(std::uint32_t variant) {
  VariantState& known = variants_[variant];
  const std::string name = printable(experiment_.variants[variant].name);
  std::string text;
  bool ran_out_of_time = false;
  for (const auto& [kind, finder] : known.finders) {
    ran_out_of_time = ran_out_of_time || finder.ran_out_of_time();
    for (const core::Cause& cause : finder.causes()) {
      if (!known.noted_causes.insert(cause.name).second) continue;
      text += fmt::format("{} also failed on probe maps:\n{}\n", name,
                          store::cause_text(cause, "likely cause", "  "));
    }
  }
  if (ran_out_of_time && !is_patient_ && !known.unexplained.empty()) {
    text += fmt::format(
        "{} is too slow to be probed in a few seconds. To look for the cause:\n  {}\n\n", name,
        paint(printable(store::reproducing_command(experiment_, known.unexplained.front())) + " --diagnose",
              Colour::cyan));
  }
  return text;
}

std::string Diagnosis::advice() {
  std::string text;
  for (const auto& [variant, known] : variants_) {
    text += remarks_on(variant);
    if (const std::optional<Advice> found = advice_for(variant)) {
      text += advice_text(*found, experiment_, variant);
    }
  }
  return text;
}

}  // namespace starbench::checks
