#include "harness/checks/fuzz/script.hpp"

#include <algorithm>

#include "algorithms/support/cancellation.hpp"
#include "harness/core/space/history.hpp"

namespace starbench::checks {
namespace {

/// A trial's changes, just as a run reads them from the suite that is written for it.
class TrialHistory {
 public:
  TrialHistory(const core::Trial& trial, std::shared_ptr<const core::Space> original)
      : original_(std::move(original)) {
    for (std::size_t query = 0; query < trial.queries.size(); ++query) {
      for (const core::TrialChange& change : changes_before(trial, query)) {
        history_.placements.push_back(
            {change.opens ? core::History::one_open_cell : core::History::one_wall, change.cell});
      }
      history_.laid.push_back({0, static_cast<std::uint32_t>(history_.placements.size())});
    }
  }

  std::span<const CellChange> advance_to(std::size_t query) { return cursor_.advance_to(query); }

 private:
  std::shared_ptr<const core::Space> original_;
  core::History history_;
  core::HistoryCursor cursor_{*original_, history_};
};

double slack_used_by(const core::Verdict& verdict, const UntimedRunner& runner) {
  const Guarantee promise = runner.guarantee();
  if (verdict.status != core::Status::suboptimal || !promise.is_bounded() || promise.is_optimal()) return 0;
  const double ratio =
      static_cast<double>(verdict.cost.value()) / static_cast<double>(runner.optimum().value());
  return (ratio - 1) / (promise.factor - 1);
}

}  // namespace

std::span<const core::TrialChange> changes_before(const core::Trial& trial, std::size_t query) {
  return {std::ranges::lower_bound(trial.changes, query, {}, &core::TrialChange::before),
          std::ranges::upper_bound(trial.changes, query, {}, &core::TrialChange::before)};
}

std::shared_ptr<const core::TestMap> WrongAnswer::map() const {
  return follows_a_change() ? trial().map->changed(trial().changes) : trial().map;
}

TrialResult play(UntimedRunner& runner, const core::Trial& trial) {
  throw_if_cancelled();
  TrialResult result;
  const auto map = trial.changes.empty() ? UntimedRunner::Map::fixed : UntimedRunner::Map::changing;
  if (trial.queries.empty() || !runner.turn_to([&trial] { return trial.map->space(); }, trial.queries, map)) {
    return result;
  }
  std::optional<TrialHistory> changes;
  if (map == UntimedRunner::Map::changing) changes.emplace(trial, runner.space());
  for (const Query query : trial.queries) {
    if (changes && !runner.change(changes->advance_to(result.answers))) break;
    // Shrinking may have put a wall on an end.
    if (!runner.space()->is_open(query.start) || !runner.space()->is_open(query.goal)) break;
    core::Verdict verdict = runner.ask(query);
    ++result.answers;
    if (!verdict.ok) {
      result.wrong = {{trial}, core::path_of(runner.answer().result), std::move(verdict)};
      erase_queries(result.wrong->script.back(), result.answers, trial.queries.size() - result.answers);
      break;
    }
    if (const double slack_used = slack_used_by(verdict, runner); slack_used > result.slack_used) {
      result.slack_used = slack_used;
      result.nearest_to_bound = query;
    }
  }
  return result;
}

std::optional<WrongAnswer> play(UntimedRunner& runner, const Script& script) {
  for (auto trial = script.begin(); trial != script.end(); ++trial) {
    if (std::optional<WrongAnswer> wrong = play(runner, *trial).wrong) {
      wrong->script.insert(wrong->script.begin(), script.begin(), trial);
      return wrong;
    }
  }
  return std::nullopt;
}

void erase_queries(core::Trial& trial, std::size_t first, std::size_t count) {
  const auto begin = trial.queries.begin() + static_cast<std::ptrdiff_t>(first);
  trial.queries.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
  for (core::TrialChange& change : trial.changes) {
    if (change.before > first) change.before -= std::min(count, change.before - first);
  }
  std::erase_if(trial.changes,
                [&](const core::TrialChange& change) { return change.before == trial.queries.size(); });
  fold_changes(trial, 0, changes_before(trial, 0).size());
}

void fold_changes(core::Trial& trial, std::size_t first, std::size_t count) {
  if (count == 0) return;
  trial.map = trial.map->changed(std::span(trial.changes).subspan(first, count));
  const auto begin = trial.changes.begin() + static_cast<std::ptrdiff_t>(first);
  trial.changes.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
}

Script without_changes(const Script& script) {
  Script fixed;
  for (core::Trial rest : script) {
    while (!rest.queries.empty()) {
      const std::size_t count = rest.changes.empty() ? rest.queries.size() : rest.changes.front().before;
      fixed.push_back({rest.map, rest.queries});
      fixed.back().queries.resize(count);
      erase_queries(rest, 0, count);
    }
  }
  return fixed;
}

}  // namespace starbench::checks
