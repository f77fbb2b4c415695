#pragma once

#include "harness/checks/diagnosis/prober.hpp"
#include "harness/checks/diagnosis/proved_causes.hpp"

namespace starbench::checks {

/// Tries a geometry's suspects on a prober's transcripts. A suspect is proved only if it fits every reply,
/// and many of them are wrong. It needs no model of the search. Both arguments must outlive it, and the
/// prober must discount nothing new while it is in use.
class RuleCauseFinder {
 public:
  RuleCauseFinder(Prober& prober, std::span<const core::Suspect> suspects);

  /// The simplest way to misread the map under which every reply is right. It probes on until that is proved.
  const core::Suspect* misreading();
  /// The first symptom that every illegal path shows.
  const core::Suspect* symptom();
  /// How many of the planner's wrong answers a suspect accounts for, which decides what its text may claim.
  enum class Share : bool { part, all };
  /// `suspect` is one that those gave, and `alternative` another cause that fits as well.
  ProvedCauses proved(const core::Suspect& suspect, const std::optional<core::Cause>& alternative = {},
                      Share share = Share::all) const;

  /// Calls `accept` with each set of other rules that accounts for the probes and for `failures`, the
  /// simplest first, until it returns true.
  void offer_rules(std::span<const Transcript> failures,
                   const std::function<bool(const core::Suspect&)>& accept);

 private:
  struct Candidate {
    const core::Suspect* suspect;
    /// How many of the probes it is known to fit.
    std::size_t fitted = 0;
    bool is_refuted = false;
  };

  /// Whether it fits every probe so far.
  bool stands(Candidate& candidate);
  const core::Suspect* first_standing(bool with_symptom);
  /// Simpler rules that the evidence does not tell from the suspect's. Null if there are none.
  const core::Suspect* rival_of(const core::Suspect& suspect,
                                std::span<const Transcript> failures = {}) const;
  /// Gives the planner only the few maps on which the likeliest rules and their rival disagree.
  void probe_against_rival();

  Prober& prober_;
  std::vector<Candidate> candidates_;
};

}  // namespace starbench::checks
