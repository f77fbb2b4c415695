#include "harness/store/merging/join_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/store/same_run.hpp"
#include "harness/support/hash.hpp"

namespace starbench::store {
namespace {

using InstanceRecord = RunRecord::InstanceRecord;

/// `measure` is in the content hash too, but changes no search.
bool is_same_map(const InstanceRecord& one, const InstanceRecord& other) {
  return one.map_hash == other.map_hash &&
         (one.content_hash == other.content_hash || !one.knows_content || !other.knows_content ||
          one.geometry->measures() != other.geometry->measures());
}

class JoinPlanner {
 public:
  explicit JoinPlanner(std::span<const IndexedRun> runs) : runs_(runs) {
    const RunRecord& first = runs.front().record();
    plan_.record = {.name = first.name,
                    .complete = true,
                    .started = first.started,
                    .suite_file = first.suite_file,
                    .repetitions = first.repetitions,
                    .paths = first.paths};
  }

  JoinPlan plan() && {
    for (run_ = 0; run_ < runs_.size(); ++run_) {
      add_provenance();
      add_variants();
      taken_.clear();
      for (std::uint32_t i = 0; i < added().instances.size(); ++i) add_instance(i);
    }
    resolve_unasked();
    return std::move(plan_);
  }

 private:
  const RunRecord& added() const { return runs_[run_].record(); }
  [[noreturn]] void refuse(const std::string& message) const {
    throw InputError({runs_[run_].name()}, message);
  }

  void add_provenance() {
    RunRecord& joined = plan_.record;
    const RunRecord& run = added();
    first_part_ = joined.parts.size();
    std::ranges::copy(run.all_parts(), std::back_inserter(joined.parts));
    for (RunRecord::Machine machine : run.machines) {
      machine.part += first_part_;
      joined.machines.push_back(std::move(machine));
    }
    for (const core::InputFile& input : run.inputs) {
      if (inputs_.emplace(input.path, input.hash).second) joined.inputs.push_back(input);
    }
    joined.started = std::min(joined.started, run.started);
    joined.repetitions = std::min(joined.repetitions, run.repetitions);
    joined.paths = joined.paths && run.paths;
    joined.plan_hash = hash_of(joined.plan_hash + run.plan_hash);
  }

  void add_variants() {
    std::vector<RunRecord::VariantRecord>& all = plan_.record.variants;
    joined_indexes_.clear();
    for (const RunRecord::VariantRecord& variant : added().variants) {
      const std::size_t joined_index =
          std::ranges::find(all, variant.name, &RunRecord::VariantRecord::name) - all.begin();
      joined_indexes_.push_back(joined_index);
      if (joined_index == all.size()) {
        all.push_back(variant);
        first_runs_.push_back(run_);
      } else if (const std::optional<std::string> difference =
                     why_not_one_variant(all[joined_index], variant)) {
        refuse(fmt::format("'{}' is another variant than in {}: {}; give it a new name, and run it again",
                           variant.name, runs_[first_runs_[joined_index]].name(), *difference));
      }
    }
  }

  bool has_queries_of(std::size_t joined, std::uint32_t index) const {
    const JoinPlan::Supply& first = plan_.supplies[joined].front();
    return runs_[first.run].contents(first.instance).queries == runs_[run_].contents(index).queries;
  }

  /// An instance goes by its name. But a suite numbers those that share one, so as it grows the same map and
  /// queries may get another.
  std::optional<std::size_t> matching_instance(std::uint32_t index) const {
    const InstanceRecord& instance = added().instances[index];
    const std::vector<InstanceRecord>& all = plan_.record.instances;
    const auto is_match = [&](std::size_t joined_index) {
      return !taken_.contains(joined_index) && is_same_map(all[joined_index], instance) &&
             has_queries_of(joined_index, index);
    };
    const auto named = by_name_.find({instance.group, instance.map_name});
    if (named != by_name_.end() && is_match(named->second)) return named->second;
    for (auto [entry, end] = by_map_.equal_range({instance.group, instance.map_hash}); entry != end;
         ++entry) {
      if (is_match(entry->second)) return entry->second;
    }
    if (named == by_name_.end()) return std::nullopt;
    refuse(fmt::format(
        "{}/{} has {} than in {}; give it a new name or group, and run it again", instance.group,
        instance.map_name,
        is_same_map(all[named->second], instance) ? "other queries" : "another map or other rules",
        runs_[plan_.supplies[named->second].front().run].name()));
  }

  /// Whether an earlier run has the variant's rows on the instance.
  bool is_repeated(std::size_t joined_index, std::uint32_t index, std::uint32_t variant) const {
    for (const JoinPlan::Supply& supply : plan_.supplies[joined_index]) {
      const auto earlier = supply.variants.find(joined_indexes_[variant]);
      if (earlier == supply.variants.end()) continue;
      const IndexedRun& run = runs_[supply.run];
      if (run.contents(supply.instance).answers.at(earlier->second) ==
          runs_[run_].contents(index).answers.at(variant)) {
        return true;
      }
      const InstanceRecord& instance = added().instances[index];
      refuse(
          fmt::format("'{}' gave other answers on {}/{} than in {}, in status, cost or expansions; leave it "
                      "out with 'run --variant', or give it a new name",
                      added().variants[variant].name, instance.group, instance.map_name, run.name()));
    }
    return false;
  }

  std::size_t open_instance(const InstanceRecord& instance) {
    const std::size_t joined_index = plan_.record.instances.size();
    plan_.record.instances.push_back(instance);
    plan_.record.instances.back().sources.clear();
    plan_.supplies.emplace_back();
    by_name_[{instance.group, instance.map_name}] = joined_index;
    by_map_.emplace(std::pair(instance.group, instance.map_hash), joined_index);
    return joined_index;
  }

  /// Distances are in the unit of the geometry that measured them.
  void take_measures(InstanceRecord& joined, const InstanceRecord& instance) const {
    if (instance.geometry->measures().empty()) return;
    if (joined.geometry->measures().empty()) joined.geometry = instance.geometry;
    if (joined.geometry->distance_unit() != instance.geometry->distance_unit()) {
      refuse(fmt::format("{}/{} is measured in {} here, but was in {}; give it a new name or group",
                         instance.group, instance.map_name, instance.geometry->distance_unit(),
                         joined.geometry->distance_unit()));
    }
  }

  void add_instance(std::uint32_t index) {
    const InstanceRecord& instance = added().instances[index];
    if (instance.query_count == 0) return;
    const std::optional<std::size_t> known = matching_instance(index);
    const std::size_t joined_index = known ? *known : open_instance(instance);
    taken_.insert(joined_index);
    InstanceRecord& joined = plan_.record.instances[joined_index];
    take_measures(joined, instance);
    joined.variants.resize(plan_.record.variants.size());
    JoinPlan::Supply supply{run_, index};
    for (RunRecord::Source source : added().sources_of(instance)) {
      source.part += first_part_;
      for (const std::uint32_t variant : std::exchange(source.variants, {})) {
        if (is_repeated(joined_index, index, variant)) {
          plan_.repeated_rows += instance.query_count;
          continue;
        }
        source.variants.insert(joined_indexes_[variant]);
        supply.variants[joined_indexes_[variant]] = variant;
        joined.variants[joined_indexes_[variant]] = instance.variants[variant];
      }
      if (!source.variants.empty()) joined.sources.push_back(std::move(source));
    }
    if (!supply.variants.empty()) plan_.supplies[joined_index].push_back(std::move(supply));
  }

  /// Where a variant was never asked it has no options, and the weakest promise that it gave anywhere.
  void resolve_unasked() {
    std::vector<InstanceRecord>& all = plan_.record.instances;
    for (InstanceRecord& instance : all) instance.variants.resize(plan_.record.variants.size());
    for (std::uint32_t variant = 0; variant < plan_.record.variants.size(); ++variant) {
      core::ResolvedVariant unasked;
      for (const InstanceRecord& instance : all) {
        const core::ResolvedVariant& resolved = instance.variants[variant];
        if (instance.was_asked(variant) && !resolved.is_skipped())
          unasked.guarantee.factor = std::max(unasked.guarantee.factor, resolved.guarantee.factor);
      }
      for (InstanceRecord& instance : all) {
        if (!instance.was_asked(variant)) instance.variants[variant] = unasked;
      }
    }
  }

  std::span<const IndexedRun> runs_;
  JoinPlan plan_;
  std::set<std::pair<std::string, std::string>> inputs_;
  /// By joined variant, the run that first has it.
  std::vector<std::size_t> first_runs_;
  // Joined instances, by their group and then their name or their map's hash.
  std::map<std::pair<std::string, std::string>, std::size_t> by_name_;
  std::multimap<std::pair<std::string, std::string>, std::size_t> by_map_;

  // Of the run that is being added.
  std::size_t run_ = 0;
  std::uint32_t first_part_ = 0;
  /// By variant, its index in the joined run.
  std::vector<std::uint32_t> joined_indexes_;
  /// The joined instances that it has had so far.
  std::set<std::size_t> taken_;
};

}  // namespace

JoinPlan plan_join(std::span<const IndexedRun> runs) { return JoinPlanner(runs).plan(); }

}  // namespace starbench::store
