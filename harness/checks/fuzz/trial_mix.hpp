#pragma once

#include <array>
#include <limits>

#include "harness/checks/fuzz/script.hpp"
#include "harness/checks/fuzz/trial_series.hpp"

namespace starbench::checks {

/// The few trials with the highest scores so far.
class Shortlist {
 public:
  bool empty() const { return entries_.empty(); }
  /// It passes over large maps, whose mutations would seldom touch what matters.
  void offer(const core::Trial& trial, double score);
  /// A mutation of one of them, the better ones more often. Now and then it forgets them all afterward, since
  /// hill climbing can stall at a local optimum.
  core::Trial mutation(Random& random);

 private:
  struct Entry {
    core::Trial trial;
    double score;
  };
  /// The best first.
  std::vector<Entry> entries_;
  std::uint64_t mutations_ = 0;
};

/// Chooses the trials of one kind of map for one variant: the series' random ones, and between them others
/// that are made for a purpose. The choice depends on the seed and the answers, and on no clock but for
/// `too_slow`.
class TrialMix {
 public:
  /// The series must outlive it, and the kind must have a generator.
  TrialMix(const TrialSeries& series, std::size_t kind);

  core::Trial next();
  /// How the last trial went.
  void learn(const core::Trial& trial, const TrialResult& result);
  /// The planner was so slow on the last trial that a larger one could run into its timeout. That would say
  /// nothing of the suite's own maps, so the trial's source makes none as large again.
  void too_slow(const core::Trial& trial);

 private:
  /// One kind of purpose-made trial. Its budget grows by `nodes_a_trial` with each random trial, and it is
  /// used whenever it has spent less. At first the budget grows by `advance_a_trial` more, up to `advance` in
  /// all, so that even a slow planner meets every size of it.
  struct Source {
    std::optional<core::Trial> (TrialMix::*make)(std::size_t round);
    std::uint64_t nodes_a_trial;
    std::uint64_t advance = 0;
    std::uint64_t advance_a_trial = 0;

    std::size_t rounds = 0;
    std::uint64_t spent = 0;
    NodeId too_many_nodes = std::numeric_limits<NodeId>::max();
  };

  std::optional<core::Trial> near_tie(std::size_t round);
  std::optional<core::Trial> large(std::size_t round);
  std::optional<core::Trial> changing(std::size_t round);
  std::optional<core::Trial> from_the_suite(std::size_t round);
  std::optional<core::Trial> narrower_tie(std::size_t round);
  std::optional<core::Trial> nearer_to_bound(std::size_t round);

  /// Adds the narrowest ties on the way to the trial's last goal to its queries.
  core::Trial with_near_ties(core::Trial trial);
  Random fork() { return Random(random_.next()); }

  const TrialSeries& series_;
  const std::size_t kind_;
  const core::TrialGenerator& generator_;
  Random random_;
  std::uint64_t random_trials_ = 0;
  std::array<Source, 6> sources_;
  /// Null if the last trial was a random one.
  Source* last_source_ = nullptr;

  Shortlist narrowest_;
  Shortlist nearest_to_bound_;
};

}  // namespace starbench::checks
