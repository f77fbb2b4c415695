#pragma once

#include <map>
#include <set>

#include "harness/checks/diagnosis/models/mistakes.hpp"
#include "harness/checks/diagnosis/models/model_search.hpp"
#include "harness/checks/diagnosis/prober.hpp"

namespace starbench::checks {

/// A guess at what a planner is: some mistakes, and the choices that a correct search is free to make.
struct Hypothesis {
  /// Indexes into a list of mistakes, in order.
  std::vector<std::size_t> mistakes;
  /// Into the kit's distances. One of the mistakes may override it.
  std::size_t distance = 0;
  SearchModel::Closed closed = SearchModel::Closed::is_final;

  friend auto operator<=>(const Hypothesis&, const Hypothesis&) = default;
};

SearchModel model_of(const Hypothesis& hypothesis, std::span<const Mistake> mistakes,
                     const core::ProbeKit& kit);
/// How many attempts a model gets at matching one reply.
inline int attempts_for(const SearchModel& model) { return model.is_erratic() ? 64 : 20; }

/// Holds hypotheses against the replies that a prober has. Both arguments must outlive it.
class HypothesisTester {
 public:
  /// One reply, by its transcript and its place there.
  struct Case {
    std::size_t transcript;
    std::size_t reply;
  };
  struct Fit {
    /// The cases that no attempt matched. The rest are not tried once the fit is too bad.
    std::vector<Case> misses;
    /// How far down the list of attempts it had to go for the others, in bits. Some hypotheses can give
    /// almost any reply with the right order of ties, and they pay for that here.
    double surprise = 0;

    /// The misses, with 25 bits of surprise counted as one more.
    double badness() const { return static_cast<double>(misses.size()) + surprise / 25; }
  };

  HypothesisTester(const Prober& prober, std::span<const Mistake> mistakes)
      : prober_(prober), mistakes_(mistakes) {}

  /// Takes in the replies that have come since the last call. If many are wrong, it takes only a share.
  void take_new_cases();
  const std::vector<Case>& wrong() const { return wrong_; }
  const std::vector<Case>& right() const { return right_; }
  bool is_wrong(Case one) const;
  std::size_t count_families(std::span<const Case> cases) const;

  /// Whether a fit is as good as a true hypothesis's should be.
  bool is_close(const Hypothesis& hypothesis, const Fit& fit);
  bool needs_luck(const Fit& fit) const { return fit.surprise > 6 * static_cast<double>(wrong_.size()); }

  /// A quick first look: how many of `cases` a few attempts match, or 0 if it begins too badly.
  std::size_t screen(const Hypothesis& hypothesis, std::span<const Case> cases);
  Fit fit(const Hypothesis& hypothesis, double most_badness);

  /// Whether `one` answers some query of the probe as `other` cannot, or the reverse.
  bool differ_on(const Hypothesis& one, const Hypothesis& other, const core::Probe& probe) const;
  /// Whether no order of ties lets the hypothesis's search answer all of the probe optimally.
  bool must_err_on(const Hypothesis& hypothesis, const core::Probe& probe) const;

  SearchModel model(const Hypothesis& hypothesis) const {
    return model_of(hypothesis, mistakes_, prober_.kit());
  }

 private:
  /// On how many of the wrong cases, up to `enough`, the model cannot find an optimal path.
  std::size_t count_forced(const SearchModel& model, std::size_t enough);
  SeenMap* map_of(const SearchModel& model, Case one);
  const Reply& reply_of(Case one) const { return prober_.transcripts()[one.transcript].replies[one.reply]; }
  std::optional<int> match(const SearchModel& model, Case one, int first, int end);

  const Prober& prober_;
  std::span<const Mistake> mistakes_;
  std::size_t transcripts_taken_ = 0;
  std::vector<Case> wrong_;
  std::vector<Case> right_;
  /// By the way of reading, and the transcript.
  std::map<std::vector<const core::Suspect*>, std::map<std::size_t, std::unique_ptr<SeenMap>>> maps_;
};

/// The answer is not an optimal one, whatever was promised.
inline bool is_wrong(const Reply& reply) {
  return reply.status != core::Status::optimal && reply.status != core::Status::unreachable;
}

}  // namespace starbench::checks
