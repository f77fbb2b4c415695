#include "harness/checks/bench/google_benchmark.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <iostream>
#include <map>
#include <set>

#include "harness/checks/bench/benchmark_flags.hpp"
#include "harness/checks/bench/checked_episodes.hpp"
#include "harness/checks/bench/checked_passes.hpp"
#include "harness/planners/outside.hpp"
#include "harness/support/build_info.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

/// Passes on Google Benchmark's messages, but for the one about its own debug build, which Debian's copy
/// always prints and which says nothing of the searches.
class MessageFilter : public std::streambuf {
 public:
  MessageFilter() : unfiltered_(std::cerr.rdbuf(this)) {}
  ~MessageFilter() override { std::cerr.rdbuf(unfiltered_); }
  MessageFilter(const MessageFilter&) = delete;
  MessageFilter& operator=(const MessageFilter&) = delete;

 private:
  int overflow(int letter) override {
    line_ += static_cast<char>(letter);
    if (letter != '\n') return letter;
    if (line_.find("Library was built as DEBUG") == std::string::npos) fmt::print(stderr, "{}", line_);
    line_.clear();
    return letter;
  }

  std::streambuf* unfiltered_;
  std::string line_;
};

/// Counters share a JSON object with the library's own keys, which a planner's metric must not replace.
std::string counter_name(const std::string& metric) {
  static const std::set<std::string> taken{"queries",
                                           "cost_ratio",
                                           "name",
                                           "family_index",
                                           "per_family_instance_index",
                                           "run_name",
                                           "run_type",
                                           "repetitions",
                                           "repetition_index",
                                           "threads",
                                           "aggregate_name",
                                           "aggregate_unit",
                                           "error_occurred",
                                           "error_message",
                                           "iterations",
                                           "real_time",
                                           "cpu_time",
                                           "time_unit",
                                           "label"};
  return (taken.contains(metric) ? "own_" : "") + printable(metric);
}

class Benchmarks {
 public:
  Benchmarks(const core::Experiment& experiment, const core::OracleOptions& oracle)
      : experiment_(experiment), oracle_(oracle) {}

  void add(std::uint32_t instance, std::uint8_t layer, std::uint32_t variant) {
    const core::Instance& on = experiment_.instances[instance];
    if (on.variants[layer][variant].is_skipped()) return;
    const std::string name = printable(fmt::format("{}/{}/{}{}", experiment_.variants[variant].name, on.group,
                                                   on.map_name, layer > 0 ? "/water" : ""));
    if (on.history) {
      // Between a planner's turns the harness makes the next map, which a timer round the whole would count.
      const auto measure_one = [=, this](benchmark::State& state) {
        measure_episodes(state, instance, variant);
      };
      benchmark::RegisterBenchmark(name.c_str(), measure_one)->Iterations(1)->UseManualTime();
      return;
    }
    auto* added = benchmark::RegisterBenchmark(name.c_str(), [=, this](benchmark::State& state) {
      if (!set_ || set_->instance != instance || set_->layer != layer)
        set_.emplace(experiment_, instance, layer, oracle_);
      measure(state, *set_, variant);
    });
    // An outside planner's processor time is not ours to see, and it could remember a pass that it has done.
    if (experiment_.variants[variant].outside) added->Iterations(1)->UseRealTime();
  }

  std::vector<core::Row> failures() const {
    std::vector<core::Row> rows;
    rows.reserve(failures_.size());
    for (const auto& failure : failures_) rows.push_back(failure.second);
    return rows;
  }

 private:
  void measure(benchmark::State& state, QuerySet& set, std::uint32_t variant) {
    const std::pair key(set.instance, variant);
    const auto fail = [&] { state.SkipWithError(printable(failures_[key].reason).c_str()); };
    if (failures_.contains(key)) {
      // Google Benchmark asserts that all repetitions have as many iterations, and one that never began has
      // none.
      state.KeepRunning();
      return fail();
    }
    CheckedPasses passes(experiment_, variant, set);
    std::optional<core::Row> failure;
    while (!failure && state.KeepRunning()) {
      if (!passes.ask_all()) continue;
      state.PauseTiming();
      failure = passes.check_all();
      state.ResumeTiming();
    }
    if (!failure) failure = passes.check_all();
    if (failure) {
      failures_[key] = std::move(*failure);
      return fail();
    }

    set_counters(state, passes.means(), set.queries.size(), passes.cost_ratio());
  }

  void measure_episodes(benchmark::State& state, std::uint32_t instance, std::uint32_t variant) {
    while (state.KeepRunning()) {
      const CheckedEpisodes run = run_episodes(experiment_, instance, variant, oracle_);
      if (run.failure) failures_.try_emplace({instance, variant}, *run.failure);
      if (const auto failed = failures_.find({instance, variant}); failed != failures_.end())
        return state.SkipWithError(printable(failed->second.reason).c_str());
      state.SetIterationTime(run.means.at("total_ns") * static_cast<double>(run.queries) / 1e9);
      set_counters(state, run.means, run.queries, run.cost_ratio);
    }
  }

  static void set_counters(benchmark::State& state, const std::map<std::string, double>& means,
                           std::size_t queries, double cost_ratio) {
    // Over repetitions, a counter that is always 0 would vary by NaN, which is not JSON.
    for (const auto& [name, mean] : means) {
      if (mean != 0) state.counters[counter_name(name)] = mean;
    }
    state.counters["queries"] = static_cast<double>(queries);
    state.counters["cost_ratio"] = cost_ratio;
  }

  const core::Experiment& experiment_;
  const core::OracleOptions& oracle_;
  /// The one in use, so that memory does not grow with the number of maps.
  std::optional<QuerySet> set_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, core::Row> failures_;
};

std::set<std::uint8_t> searched_layers(const core::Instance& instance) {
  std::set<std::uint8_t> layers;
  for (const core::PlannedQuery& query : instance.queries) {
    if (query.is_searched()) layers.insert(query.layer);
  }
  return layers;
}

}  // namespace

std::vector<core::Row> run_benchmarks(const core::Experiment& experiment, std::vector<std::string> flags,
                                      const core::OracleOptions& oracle) {
  const BenchmarkOutput output(flags);
  initialise_benchmarks(flags);
  planners::check_planners_start(experiment);
  Benchmarks benchmarks(experiment, oracle);
  for (std::uint32_t instance = 0; instance < experiment.instances.size(); ++instance) {
    for (const std::uint8_t layer : searched_layers(experiment.instances[instance])) {
      for (std::uint32_t variant = 0; variant < experiment.variants.size(); ++variant) {
        benchmarks.add(instance, layer, variant);
      }
    }
  }
  benchmark::AddCustomContext("starbench", fmt::format("{}, built by {} with {}", build_info.version,
                                                       build_info.compiler, build_info.flags));
  const MessageFilter filter;
  if (benchmark::RunSpecifiedBenchmarks() == 0) {
    throw InputError(
        "there is nothing to time; --benchmark_filter is a regular expression for VARIANT/GROUP/MAP");
  }
  output.deliver();
  if (!std::cout.flush()) throw MachineError("standard output: cannot write it");
  return benchmarks.failures();
}

}  // namespace starbench::checks
