#pragma once

#include <deque>
#include <functional>

#include "harness/checks/diagnosis/evidence.hpp"
#include "harness/checks/diagnosis/untimed_runner.hpp"
#include "harness/core/space/testing/probe_kit.hpp"

namespace starbench::checks {

/// Puts maps of one kind to a variant, and keeps what it says. The maps come in a fixed order, so every
/// command gathers the same evidence. The variant and the registry must outlive it.
class Prober {
 public:
  /// It asks nothing more once the planner has taken `seconds` in all.
  Prober(const core::PlannedVariant& variant, const Registry& registry, const core::Geometry& geometry,
         std::shared_ptr<const core::TrialGenerator> generator, double seconds);

  const core::ProbeKit& kit() const { return kit_; }
  const core::TrialGenerator& generator() const { return *generator_; }
  Random& random() { return random_; }
  core::Trial next_trial();

  /// Asks, and keeps nothing. The replies end at a crash or a timeout, and there are none if it cannot ask.
  Transcript ask(const core::Probe& probe);

  // These keep the replies.

  void probe(core::Probe probe);
  /// `family` is that of the transcript whose map this is a mutant of, if there is one.
  void probe(const core::Trial& trial, std::optional<std::size_t> family = {});
  /// That many more generated maps.
  void probe_random_maps(int maps);
  void probe_near_ties();

  /// None is empty or has a crash, and no query has its start as its goal.
  const std::deque<Transcript>& transcripts() const { return transcripts_; }
  bool has_failure() const { return std::ranges::any_of(transcripts_, &Transcript::has_failure); }
  /// Each has one reply.
  const std::vector<Transcript>& crashes() const { return crashes_; }
  int random_maps() const { return random_maps_; }

  /// Has `edit` take what a known mistake has done out of each transcript, now and from now on, so that other
  /// mistakes can show.
  void discount(std::function<void(Transcript&)> edit);
  /// Forgets the maps that are not square, and makes later ones square.
  void keep_to_squares();

  bool can_ask() const;
  /// Some probe was left out for lack of time.
  bool ran_out_of_time() const;
  double seconds_spent() const { return static_cast<double>(spent_ns_) / 1e9; }
  /// Ends the planner's process until it is next needed.
  void rest() { runner_.restart(); }

 private:
  void keep(core::Probe probe, std::shared_ptr<const core::TestMap> map, std::optional<std::size_t> family);

  core::PlannedVariant variant_;
  UntimedRunner runner_;
  std::shared_ptr<const core::TrialGenerator> generator_;
  core::ProbeKit kit_;
  Random random_{0};

  std::deque<Transcript> transcripts_;
  std::vector<Transcript> crashes_;
  std::vector<std::function<void(Transcript&)>> discounts_;
  bool keeps_to_squares_ = false;
  int random_maps_ = 0;
  std::size_t families_ = 0;

  double seconds_;
  std::int64_t spent_ns_ = 0;
  bool is_out_of_time_ = false;
  bool has_short_timeout_;
  int faults_ = 0;
  /// It has timed out on a map of twice this size.
  NodeId most_nodes_ = std::numeric_limits<NodeId>::max();
};

}  // namespace starbench::checks
