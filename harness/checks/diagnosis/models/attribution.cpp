#include "harness/checks/diagnosis/models/attribution.hpp"

#include <algorithm>

namespace starbench::checks {
namespace {

/// The budget for one map, of which each model search takes the map's size. Without it, a run with many
/// failures would in effect be run again.
constexpr std::uint64_t most_nodes_searched = 4'000'000;

}  // namespace

Attribution::Attribution(const Hypothesis& hypothesis, std::map<std::size_t, core::Cause> causes,
                         std::span<const Mistake> mistakes, const core::ProbeKit& kit)
    : causes_(std::move(causes)), mistakes_(mistakes), kit_(&kit) {
  for (unsigned choice = 1; choice < 1U << hypothesis.mistakes.size(); ++choice) {
    Hypothesis& part = parts_.emplace_back(Hypothesis{{}, hypothesis.distance, hypothesis.closed});
    for (std::size_t i = 0; i < hypothesis.mistakes.size(); ++i) {
      if ((choice >> i & 1) != 0) part.mistakes.push_back(hypothesis.mistakes[i]);
    }
  }
  std::ranges::stable_sort(parts_, {}, [](const Hypothesis& part) { return part.mistakes.size(); });
}

bool Attribution::repeats(const Hypothesis& hypothesis, const Failure& failure) {
  const SearchModel model = model_of(hypothesis, mistakes_, *kit_);
  const auto [entry, is_new] = seen_.try_emplace(model.readings);
  if (is_new) entry->second = SeenMap::read(space_, model.readings, *kit_);
  if (!entry->second) return false;
  const std::uint64_t size = entry->second->size();
  const int attempts =
      static_cast<int>(std::clamp<std::uint64_t>(most_nodes_searched / 32 / size, 2, attempts_for(model)));
  const std::optional<int> attempt =
      attempt_that_matches(model, *entry->second, failure.reply.query, failure.reply.path,
                           first_guided_attempt, first_guided_attempt + attempts);
  nodes_searched_ += size * (attempt ? *attempt - first_guided_attempt + 1 : attempts);
  return attempt.has_value();
}

std::vector<core::Cause> Attribution::causes_of(const Hypothesis& hypothesis) const {
  std::vector<core::Cause> causes;
  for (const std::size_t mistake : hypothesis.mistakes) {
    if (causes_.contains(mistake)) causes.push_back(causes_.at(mistake));
  }
  return causes;
}

std::vector<core::Cause> Attribution::operator()(const Failure& failure) {
  if (is_fault(failure.reply.status)) return {};
  if (std::exchange(space_, failure.space) != failure.space) {
    seen_.clear();
    nodes_searched_ = tried_ = repeated_ = 0;
  }
  const SearchModel whole = model_of(parts_.back(), mistakes_, *kit_);
  const bool is_longer = failure.reply.status == core::Status::suboptimal;
  // Only a misreading of the map loses a path or breaks a rule.
  if (!is_longer && whole.readings.empty()) return {};
  if (whole.is_erratic() && parts_.size() == 1) return causes_of(parts_.back());
  if (std::max<std::uint64_t>(nodes_searched_, node_count(space_->domain())) < most_nodes_searched) {
    ++tried_;
    for (const Hypothesis& part : parts_) {
      if (!repeats(part, failure)) continue;
      ++repeated_;
      return causes_of(part);
    }
  }
  // On a large map, ties give a model more ways to go than a few attempts can cover. So a failure that was
  // not repeated goes with the majority of those on its map.
  return is_longer && (whole.is_erratic() || 2 * repeated_ >= tried_) ? causes_of(parts_.back())
                                                                      : std::vector<core::Cause>();
}

}  // namespace starbench::checks
