#include "harness/core/run/block_judge.hpp"

#include <fmt/format.h>

#include <cassert>

#include "algorithms/support/cancellation.hpp"
#include "harness/core/judging/published.hpp"
#include "harness/core/session.hpp"
#include "harness/core/space/testing/suspect.hpp"
#include "harness/support/clock.hpp"

namespace starbench::core {
namespace {

/// A block's size is a guess. If its optima take longer than this, the rest of it goes back to the schedule.
constexpr std::int64_t longest_oracle_ns = 1'000'000'000;
/// For each variant, in the whole run.
constexpr std::uint64_t most_retries = 3;

}  // namespace

void BlockJudge::begin(const Block& block) {
  changing_.reset();
  if (block.map != map_) {
    judges_.clear();
    map_ = block.map;
    map_->load();
    for (OpenMap::Layer& layer : map_->layers()) judges_.emplace_back(layer.optima);
  }
  block_ = &block;
  instance_ = &experiment_.instances[block.slice.instance];
  first_position_ = start_of_episode(instance_->queries, block.slice.first);
  lead_in_ = block.slice.first - first_position_;
  queries_ = std::span(instance_->queries).subspan(first_position_, lead_in_ + block.slice.size());
  if (instance_->history)
    changing_.emplace(*instance_, map_->loaded()->layers.front(), shared_.options.oracle);
}

bool BlockJudge::shorten_after(std::size_t query) {
  const std::size_t size = end_of_episode(queries_, query);
  return std::exchange(queries_, queries_.first(size)).size() > size;
}

void BlockJudge::find_optima() {
  optimum_was_wrong_ = false;
  optima_.assign(queries_.size(), {});
  if (changing_) {
    find_changing_optima();
  } else {
    find_fixed_optima();
  }
  rows_.assign(queries_.size() * experiment_.variants.size(), {.status = Status::not_run});
  strikes_.assign(rows_.size(), 0);
}

void BlockJudge::find_fixed_optima() {
  const std::int64_t deadline = now_ns() + longest_oracle_ns;
  for (std::size_t i = lead_in_; i < queries_.size(); ++i) {
    throw_if_cancelled();
    if (queries_[i].is_searched()) optima_[i] = judges_[queries_[i].layer].optima().find(queries_[i].ends);
    if (now_ns() > deadline) shorten_after(i);
  }
}

void BlockJudge::find_changing_optima() {
  ChangingMap& map = changing_.value();
  const bool was_trusted = !map.is_distrusted();
  map.rewind();
  states_.assign(queries_.size(), {});
  for (std::size_t i = lead_in_; i < queries_.size(); ++i) {
    throw_if_cancelled();
    map.advance_to(position_of(i));
    if (queries_[i].is_searched()) optima_[i] = map.optimum(queries_[i].ends);
    states_[i] = {map.hash(),
                  optima_[i].cost ? std::optional(map.space()->length(*optima_[i].cost)) : std::nullopt};
  }
  // The optima before the one that plain Dijkstra disagreed with are in doubt too.
  if (was_trusted && map.is_distrusted()) find_changing_optima();
}

/// Every repetition is checked. The row is the first one's, unless a later one fails.
int BlockJudge::record(Pass pass, std::size_t query, const Answer& answer) {
  assert(!is_lead_in(query) && !pass.is_observed);
  const PlannedQuery& asked = queries_[query];
  Judge& judge = judge_on(pass.layer);
  Optimum& optimum = optima_[query];
  const std::optional<Cost> believed = optimum.cost;
  const Verdict verdict = judge.judge(asked.ends, answer, resolved(pass).guarantee, optimum);
  optimum_was_wrong_ = optimum_was_wrong_ || optimum.cost != believed;

  const std::size_t index = index_of(pass.variant, query);
  Row& row = rows_[index];
  if (pass.repetition == 0 || !verdict.ok) {
    row = make_row(judge.space(), asked, answer, verdict, optimum.cost, shared_.options.keep_paths);
  }
  if (answer.fault) strikes_[index] = GivingUp::strikes_for(*answer.fault);
  if (!verdict.ok) {
    if (pass.repetition > 0) row.reason += fmt::format(" (in repetition {})", pass.repetition + 1);
    row.cause = cause_of(pass, query, answer, verdict);
  } else if (experiment_.repetitions > 1) {
    add_repetition(row, answer);
  }
  return answer.fault ? strikes_[index] : 0;
}

/// For an outside planner this costs a start and its preprocessing, so only a few failures are tried again.
std::string BlockJudge::cause_of(Pass pass, std::size_t query, const Answer& answer, const Verdict& verdict) {
  const bool saw_query = !answer.fault || !answer.fault->in_preparing;
  if (!saw_query || verdict.status == Status::timeout || shared_.retries[pass.variant]++ >= most_retries)
    return "";
  OpenMap::Layer& layer = map_->layers()[pass.layer];
  Session session(experiment_.variants[pass.variant]);
  if (changing_) {
    session.begin_episode(changing_->space(), resolved(pass));
  } else {
    session.turn_to(layer.space, layer.prepared, resolved(pass));
  }
  Answer when_asked_first;
  const Query ends = queries_[query].ends;
  const Guarantee guarantee = resolved(pass).guarantee;
  session.ask(ends, when_asked_first);
  if (!judge_on(pass.layer).judge(ends, when_asked_first, guarantee, optima_[query]).ok) return "";
  if (!changing_ || changing_->space().get() == &layer.space) return std::string(earlier_query_cause);
  return std::string(changing_->was_once_right(answer, guarantee) ? stale_answer_cause
                                                                  : earlier_change_cause);
}

FinishedBlock BlockJudge::finish() {
  for (Judge& judge : judges_) judge.optima().save();
  if (changing_) changing_->rewind();  // It saves the last state's optima.
  complete_rows();
  Slice done = block_->slice;
  done.last = done.first + static_cast<std::uint32_t>(queries_.size() - lead_in_);
  return {.slice = done, .rows = std::move(rows_), .strikes = std::move(strikes_), .map = map_->loaded()};
}

void BlockJudge::complete_rows() {
  const std::size_t variants = experiment_.variants.size();
  std::vector<bool> is_believed;
  {
    const std::lock_guard lock(shared_.claims_mutex);
    for (const ClaimedTimes& claims : shared_.claims) is_believed.push_back(claims.are_believable());
  }
  rows_.resize(queries_.size() * variants);
  for (std::size_t i = lead_in_; i < queries_.size(); ++i) {
    const PlannedQuery& query = queries_[i];
    for (std::uint32_t variant = 0; variant < variants; ++variant) {
      Row& row = rows_[index_of(variant, i)];
      const bool is_skipped = instance_->variants[query.layer][variant].is_skipped();
      if (!query.is_searched() || is_unasked(row.status)) {
        row = make_unsearched_row(judges_[query.layer].space(), query, optima_[i].cost);
        if (is_skipped && row.status != Status::invalid_query) row.status = Status::skipped;
      }
      if (changing_) {
        row.map_state = states_[i].hash;
        row.optimal_cost = states_[i].optimal_length;
      }
      if (shared_.options.keep_paths && !row.path && !is_unasked(row.status)) row.path.emplace();
      row.variant = variant;
      row.instance = block_->slice.instance;
      row.published_wrong = has_wrong_length(*instance_, query, row.optimal_cost);
      settle_time(row, is_believed[variant]);
    }
  }
  const auto unjudged = static_cast<std::ptrdiff_t>(lead_in_ * variants);
  rows_.erase(rows_.begin(), rows_.begin() + unjudged);
  strikes_.erase(strikes_.begin(), strikes_.begin() + unjudged);
}

}  // namespace starbench::core
