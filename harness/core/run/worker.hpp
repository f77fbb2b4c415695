#pragma once

#include <atomic>
#include <deque>

#include "harness/core/judging/changing_map.hpp"
#include "harness/core/judging/claimed_times.hpp"
#include "harness/core/judging/judge.hpp"
#include "harness/core/run/giving_up.hpp"
#include "harness/core/run/options.hpp"
#include "harness/core/run/session_set.hpp"

namespace starbench::core {

/// What the workers of one run have in common. The experiment and the options must outlive it.
struct SharedState {
  SharedState(const Experiment& its_experiment, const RunOptions& its_options)
      : experiment(its_experiment),
        options(its_options),
        giving_up(experiment),
        retries(experiment.variants.size()),
        claims(experiment.variants.size()) {}

  const Experiment& experiment;
  const RunOptions& options;
  GivingUp giving_up;
  /// By variant, how many of its failures have come up for a second try on a new planner.
  std::vector<std::atomic<std::uint64_t>> retries;
  std::mutex claims_mutex;
  /// By variant.
  std::vector<ClaimedTimes> claims;
};

/// Turns blocks into judged rows, on one thread. A repetition is a pass over the whole block by a new
/// planner. Variants take turns pass by pass, so that all meet the same machine, and each warms up first, so
/// that none gains or loses by what ran before it.
class Worker {
 public:
  /// `shared` must outlive it.
  explicit Worker(SharedState& shared);

  FinishedBlock run(const Block& block);

 private:
  struct Pass {
    std::size_t variant;
    std::size_t layer;
    int repetition;
    /// It comes after all the repetitions, and is neither timed nor judged.
    bool is_observed = false;
  };

  struct MapState {
    std::string hash;
    std::optional<double> optimal_length;
  };

  void turn_to(const std::shared_ptr<OpenMap>& map);
  void find_optima();
  void find_changing_optima();
  void run_passes();
  Session& begin_pass(Pass pass);
  bool is_due(Pass pass, std::size_t query) const;
  void run_pass(Pass pass);
  void follow_changes(Session& session, std::size_t query);
  void shorten_block(std::size_t last_query, Pass pass);
  void record_answer(Pass pass, std::size_t query);
  std::string cause_of(Pass pass, std::size_t query, const Verdict& verdict);
  void complete_rows();

  Judge& judge_on(std::size_t layer) { return changing_ ? changing_->judge() : judges_[layer]; }
  const ResolvedVariant& resolved(Pass pass) const { return instance_->variants[pass.layer][pass.variant]; }
  std::size_t index_of(std::size_t variant, std::size_t query) const {
    return query * experiment_.variants.size() + variant;
  }

  SharedState& shared_;
  const Experiment& experiment_;
  SessionSet sessions_;
  std::shared_ptr<OpenMap> map_;
  /// By layer.
  std::deque<Judge> judges_;
  std::size_t first_variant_ = 0;
  Answer answer_;

  // The block in hand. A pass that takes too long shortens `queries_`.
  const Block* block_ = nullptr;
  const Instance* instance_ = nullptr;
  /// They begin with an episode, at `first_position_` in the instance. Where the block begins inside it, the
  /// `lead_in_` queries before the block are asked too, but not judged.
  std::span<const PlannedQuery> queries_;
  std::size_t first_position_ = 0;
  std::size_t lead_in_ = 0;
  /// Where the instance has a history: its map, and by query what a row needs to know of that.
  std::optional<ChangingMap> changing_;
  std::vector<MapState> states_;
  std::vector<Optimum> optima_;
  std::vector<Row> rows_;
  std::vector<std::uint8_t> strikes_;
  /// The variants that have had a pass over it.
  std::vector<std::size_t> asked_;
  bool optimum_was_wrong_ = false;
  std::int64_t began_ns_ = 0;
  std::int64_t preparing_ns_ = 0;
  std::int64_t overhead_ns_ = 0;
};

}  // namespace starbench::core
