#include "harness/checks/diagnosis/earlier_queries.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "harness/checks/diagnosis/earlier_list.hpp"
#include "harness/checks/diagnosis/untimed_runner.hpp"
#include "harness/core/space/testing/suspect.hpp"
#include "harness/support/deadline.hpp"

namespace starbench::checks {
namespace {

constexpr std::size_t longest_replay = 200;
constexpr std::uint32_t most_earlier_maps = 3;
constexpr int near_queries = 8;

/// The queries that are put to a planner on one map, before it is turned to the next.
struct EarlierMap {
  std::shared_ptr<const core::Space> space;
  core::ResolvedVariant variant;
  std::vector<Query> queries;
};

/// A planner that answers the earlier queries while it is being prepared.
class PrimedPlanner final : public core::Planner {
 public:
  PrimedPlanner(std::unique_ptr<core::Planner> planner, std::vector<EarlierMap> earlier_maps)
      : earlier_maps_(std::move(earlier_maps)), planner_(std::move(planner)) {}

  Readiness prepare(const core::Space& space, PreparedMap& map, const Variant& variant) override {
    std::optional<Readiness> on_this_map;
    core::Answer unused;
    for (const EarlierMap& earlier : earlier_maps_) {
      // Being given the map again could make it forget.
      const bool is_this_map = &earlier == &earlier_maps_.back() && earlier.space->hash() == space.hash();
      Readiness readiness =
          is_this_map ? on_this_map.emplace(planner_->prepare(space, map, variant))
                      : planner_->prepare(*earlier.space, maps_.emplace_back(earlier.space->domain()),
                                          earlier.variant);
      if (readiness.fault) return readiness;
      for (const Query query : earlier.queries) {
        planner_->answer(query, unused, nullptr);
        if (unused.fault) return {.fault = unused.fault};
      }
    }
    return on_this_map ? *on_this_map : planner_->prepare(space, map, variant);
  }
  void answer(Query query, core::Answer& answer, Observer* observer) override {
    planner_->answer(query, answer, observer);
  }
  bool is_usable() const override { return planner_->is_usable(); }
  std::optional<std::uint64_t> working_bytes() override { return planner_->working_bytes(); }

 private:
  std::vector<EarlierMap> earlier_maps_;
  std::deque<PreparedMap> maps_;
  std::unique_ptr<core::Planner> planner_;
};

using LoadedMaps = std::map<std::uint32_t, std::shared_ptr<const core::LoadedMap>>;

core::PlannedVariant primed(const core::Experiment& experiment, std::size_t variant, const EarlierList& list,
                            Query failing, LoadedMaps& maps) {
  std::vector<EarlierMap> earlier_maps;
  for (const auto& [which, index] : list) {
    const core::Instance& instance = experiment.instances[which];
    if (!maps.contains(which)) maps[which] = instance.load();
    const Query ends = index ? searched_query(instance, *index)->ends : failing;
    const std::uint8_t layer = maps[which]->layer_at(ends.start).value_or(0);
    const std::shared_ptr<const core::Space>& space = maps[which]->layers[layer];
    if (instance.variants[layer][variant].is_skipped()) continue;
    if (earlier_maps.empty() || earlier_maps.back().space != space)
      earlier_maps.push_back({space, instance.variants[layer][variant]});
    Random random(0);
    for (int count = index ? 1 : near_queries; count > 0; --count) {
      earlier_maps.back().queries.push_back(index ? ends : space->query_near(ends, random));
    }
  }
  core::PlannedVariant result = experiment.variants[variant];
  result.make_planner = [make = result.make_planner, earlier_maps](const core::PlannedVariant& planned) {
    return std::make_unique<PrimedPlanner>(make(planned), earlier_maps);
  };
  return result;
}

/// What a planner may have been asked before the row's query, the likeliest first.
std::vector<EarlierList> possible_histories(const core::Experiment& experiment, const core::Row& row) {
  const auto last_before = [&](std::uint32_t instance, std::uint32_t end) {
    EarlierList list;
    for (const core::PlannedQuery& query : experiment.instances[instance].queries) {
      if (instance == row.instance && query.index == end) break;
      if (query.is_searched() && !experiment.instances[instance].history)
        list.push_back({instance, query.index});
    }
    if (list.size() > longest_replay) list.erase(list.begin(), list.end() - longest_replay);
    return list;
  };
  const EarlierList own = last_before(row.instance, row.query);
  EarlierList across;
  for (std::uint32_t other = row.instance - std::min(row.instance, most_earlier_maps); other < row.instance;
       ++other) {
    std::ranges::copy(last_before(other, 0), std::back_inserter(across));
  }
  std::vector<EarlierList> all{own, {{row.instance, row.query}}, {{row.instance}}};
  if (across.empty()) return all;
  all.push_back(across);
  std::ranges::copy(own, std::back_inserter(all.emplace_back(across)));
  return all;
}

/// Drops runs of the list, ever shorter ones, while it still `fails`.
void shorten(EarlierList& list, const std::function<bool(const EarlierList&)>& fails) {
  int tries_left = 24;
  for (auto run = std::ssize(list) / 2; run > 0;
       run = std::min(run / 2 + (run > 2 ? run % 2 : 0), std::ssize(list) / 2)) {
    for (std::ptrdiff_t first = 0; first + run <= std::ssize(list) && run < std::ssize(list);) {
      if (tries_left-- == 0) return;
      EarlierList shorter = list;
      shorter.erase(shorter.begin() + first, shorter.begin() + first + run);
      if (fails(shorter)) {
        list = std::move(shorter);
      } else {
        first += run;
      }
    }
  }
}

}  // namespace

bool depends_on_history(const std::function<bool()>& fails_after_others,
                        const std::function<bool()>& fails_alone) {
  // If each answer is wrong with the chance p, a round goes this way with the chance p (1 - p) <= 1/4.
  for (int round = 0; round < 6; ++round) {
    if (fails_alone() || !fails_after_others()) return false;
  }
  return true;
}

core::Cause earlier_query_cause(bool on_another_map) {
  return {.name = on_another_map ? "earlier-map" : "earlier-query",
          .text = std::string(core::earlier_query_cause) + (on_another_map ? " on another map" : ""),
          .evidence = "Six new planners failed after the earlier queries, and six passed without them.",
          .fix = on_another_map ? "Forget every table and cached path when a new map arrives."
                                : "Reset g, the parents and the closed set for each query."};
}

core::Experiment after_earlier_queries(core::Experiment experiment, std::uint32_t instance,
                                       std::size_t position, std::string_view list) {
  if (experiment.instances[instance].history) throw InputError("--after needs a map that does not change");
  const Query query = experiment.instances[instance].queries[position].ends;
  const EarlierList earlier = read_list(list, experiment, instance);
  LoadedMaps maps;
  for (std::size_t variant = 0; variant < experiment.variants.size(); ++variant) {
    experiment.variants[variant] = primed(experiment, variant, earlier, query, maps);
  }
  experiment.instances[instance].is_one_episode = true;
  return experiment;
}

std::optional<core::Cause> test_earlier_queries(const core::Experiment& experiment, const Registry& registry,
                                                const core::Row& row, const core::LoadedMap& map,
                                                double seconds) {
  const std::int64_t deadline = deadline_in(seconds);
  const std::shared_ptr<const core::Space>& space = map.layers[map.layer_at(row.ends.start).value_or(0)];
  LoadedMaps maps;
  const auto fails_after = [&](const EarlierList& list) {
    const core::PlannedVariant variant = primed(experiment, row.variant, list, row.ends, maps);
    UntimedRunner runner(variant, registry);
    if (!runner.turn_to([&space] { return space; }, {&row.ends, 1})) return false;
    return !runner.ask(row.ends).ok && !(runner.answer().fault && runner.answer().fault->in_preparing);
  };
  const auto fails_in_time = [&](const EarlierList& list) {
    return now_ns() < deadline && fails_after(list);
  };
  if (fails_after({})) return std::nullopt;
  for (EarlierList& list : possible_histories(experiment, row)) {
    if (list.empty() || !fails_in_time(list)) continue;
    shorten(list, fails_in_time);
    if (!depends_on_history([&] { return fails_after(list); }, [&] { return fails_after({}); })) break;
    core::Cause cause = earlier_query_cause(list.front().instance != row.instance);
    // `solve` itself asks the earlier queries of an episode.
    if (!experiment.instances[row.instance].has_episodes() || list.front().instance != row.instance)
      cause.after = list_text(list, row.instance);
    return cause;
  }
  return std::nullopt;
}

}  // namespace starbench::checks
