#include "harness/core/run/worker.hpp"

#include <fmt/format.h>

#include "algorithms/support/cancellation.hpp"
#include "harness/core/judging/published.hpp"
#include "harness/core/space/testing/suspect.hpp"
#include "harness/support/clock.hpp"

namespace starbench::core {
namespace {

// A block's size is a guess. Past these limits, the rest of it goes back to the schedule.
constexpr std::int64_t longest_oracle_ns = 1'000'000'000;
constexpr std::int64_t longest_first_pass_ns = 1'000'000'000;
/// It is longer because stopping here wastes what the variants before have done.
constexpr std::int64_t longest_first_repetition_ns = 4'000'000'000;
constexpr std::size_t most_path_points = 1'000'000;

constexpr std::uint64_t most_retries = 3;

}  // namespace

Worker::Worker(SharedState& shared)
    : shared_(shared), experiment_(shared.experiment), sessions_(experiment_, shared.options.threads) {}

FinishedBlock Worker::run(const Block& block) {
  turn_to(block.map);
  block_ = &block;
  instance_ = &experiment_.instances[block.slice.instance];
  first_position_ = start_of_episode(instance_->queries, block.slice.first);
  lead_in_ = block.slice.first - first_position_;
  queries_ = std::span(instance_->queries).subspan(first_position_, lead_in_ + block.slice.size());
  changing_.reset();
  if (instance_->history)
    changing_.emplace(*instance_, map_->loaded()->layers.front(), shared_.options.oracle);
  began_ns_ = now_ns();
  preparing_ns_ = overhead_ns_ = 0;

  do {
    optimum_was_wrong_ = false;
    find_optima();
    run_passes();
    for (const std::size_t variant : optimum_was_wrong_ ? asked_ : std::vector<std::size_t>()) {
      sessions_.end_planner(variant);
    }
  } while (optimum_was_wrong_);
  for (Judge& judge : judges_) judge.optima().save();
  if (changing_) changing_->rewind();
  complete_rows();

  const Slice done{block.slice.instance, block.slice.first,
                   block.slice.first + static_cast<std::uint32_t>(queries_.size() - lead_in_)};
  return {.slice = done,
          .rows = std::move(rows_),
          .strikes = std::move(strikes_),
          .preparations = sessions_.preparations(),
          .map = map_->loaded(),
          .seconds = static_cast<double>(now_ns() - began_ns_ - preparing_ns_ - overhead_ns_) / 1e9,
          .overhead_seconds = static_cast<double>(overhead_ns_) / 1e9};
}

void Worker::turn_to(const std::shared_ptr<OpenMap>& map) {
  if (map == map_) return;
  judges_.clear();
  sessions_.turn_to(map);
  map_ = map;
  map->load();
  for (OpenMap::Layer& layer : map->layers()) judges_.emplace_back(layer.optima);
}

void Worker::find_optima() {
  const std::int64_t deadline = now_ns() + longest_oracle_ns;
  optima_.assign(queries_.size(), {});
  if (changing_) return find_changing_optima();
  for (std::size_t i = lead_in_; i < queries_.size(); ++i) {
    throw_if_cancelled();
    if (queries_[i].is_searched()) optima_[i] = judges_[queries_[i].layer].optima().find(queries_[i].ends);
    if (now_ns() > deadline) queries_ = queries_.first(end_of_episode(queries_, i));
  }
}

void Worker::find_changing_optima() {
  ChangingMap& map = changing_.value();
  const bool was_trusted = !map.is_distrusted();
  map.rewind();
  states_.assign(queries_.size(), {});
  for (std::size_t i = lead_in_; i < queries_.size(); ++i) {
    throw_if_cancelled();
    map.advance_to(first_position_ + i);
    if (queries_[i].is_searched()) optima_[i] = map.optimum(queries_[i].ends);
    states_[i] = {map.hash(),
                  optima_[i].cost ? std::optional(map.space()->length(*optima_[i].cost)) : std::nullopt};
  }
  if (was_trusted && map.is_distrusted()) find_changing_optima();
}

void Worker::run_passes() {
  const std::size_t variants = experiment_.variants.size();
  rows_.assign(queries_.size() * variants, {.status = Status::not_run});
  strikes_.assign(rows_.size(), 0);
  asked_.clear();
  for (int repetition = 0; repetition < experiment_.repetitions; ++repetition) {
    for (std::size_t turn = 0; turn < variants; ++turn) {
      const std::size_t variant = (first_variant_ + turn) % variants;
      const std::size_t first_layer = sessions_.layer_of(variant);
      for (std::size_t i = 0; i < judges_.size(); ++i) {
        run_pass({variant, (first_layer + i) % judges_.size(), repetition});
      }
      if (repetition == 0) asked_.push_back(variant);
    }
  }
  for (std::size_t variant = 0; variant < variants && shared_.options.observer; ++variant) {
    for (std::size_t layer = 0; layer < judges_.size() && !experiment_.variants[variant].outside; ++layer) {
      run_pass(
          {.variant = variant, .layer = layer, .repetition = experiment_.repetitions, .is_observed = true});
    }
  }
  ++first_variant_;
}

Session& Worker::begin_pass(Pass pass) {
  const std::int64_t began = now_ns();
  const bool recurs = sessions_.has_run(pass.variant);
  if (pass.is_observed ? instance_->has_episodes() : pass.repetition > 0) sessions_.end_planner(pass.variant);
  if (changing_) changing_->rewind();
  Session& session = changing_ ? sessions_.on_changing_map(pass.variant, resolved(pass))
                               : sessions_.on_layer(pass.variant, pass.layer, resolved(pass));
  session.prepare();
  const std::int64_t prepared = now_ns();
  if (!instance_->has_episodes() && !pass.is_observed) sessions_.warm_up(pass.variant);
  session.prepare();
  (recurs ? overhead_ns_ : preparing_ns_) += prepared - began;
  overhead_ns_ += now_ns() - prepared;
  return session;
}

/// Later passes leave out what has failed, but in an episode only what got no answer, since each query may
/// bear on the next.
bool Worker::is_due(Pass pass, std::size_t query) const {
  if (!queries_[query].is_searched_on(pass.layer)) return false;
  if (pass.repetition == 0 || query < lead_in_) return true;
  const Row& row = rows_[index_of(pass.variant, query)];
  return row.time_ns && (row.ok || pass.is_observed || instance_->has_episodes());
}

void Worker::follow_changes(Session& session, std::size_t query) {
  const std::span<const CellChange> changes = changing_.value().advance_to(first_position_ + query);
  if (!changes.empty()) session.change_to(changing_.value().space(), changes);
}

void Worker::run_pass(Pass pass) {
  std::size_t query = 0;
  while (query < queries_.size() && !is_due(pass, query)) ++query;
  int strikes = pass.repetition == 0 ? shared_.giving_up.strikes_before(*block_, pass.variant) : 0;
  if (query == queries_.size() || resolved(pass).is_skipped() || strikes >= GivingUp::most_strikes) return;

  Session& session = begin_pass(pass);
  const std::int64_t deadline = asked_.empty()
                                    ? now_ns() + longest_first_pass_ns
                                    : began_ns_ + preparing_ns_ + overhead_ns_ + longest_first_repetition_ns;
  ClaimedTimes claims;
  const std::optional<ProcessorUse> use_before = session.processor_use();
  std::size_t path_points = 0;
  for (query = 0; query < queries_.size() && strikes < GivingUp::most_strikes; ++query) {
    if (!queries_[query].is_searched_on(pass.layer)) continue;
    const std::size_t index = index_of(pass.variant, query);
    const bool is_asked = is_due(pass, query);
    if (!is_asked && instance_->has_episodes()) session.end_planner();  // As its fault did the first time.
    if (!is_asked) continue;
    throw_if_cancelled();
    if (changing_) follow_changes(session, query);
    const bool is_watched = pass.is_observed && query >= lead_in_;
    session.ask(queries_[query].ends, answer_,
                is_watched ? shared_.options.observer(pass.variant, first_position_ + query) : nullptr);
    if (pass.is_observed || query < lead_in_ || !rows_[index].ok) continue;
    claims.add(answer_);
    record_answer(pass, query);
    strikes = answer_.fault ? strikes + strikes_[index] : 0;
    if (pass.repetition > 0) continue;

    if (const auto& path = rows_[index].path) path_points += path->size() * experiment_.variants.size();
    if (now_ns() > deadline || path_points > most_path_points) shorten_block(query, pass);
  }
  claims.end_series(use_before, session.processor_use());
  sessions_.rest(pass.variant);
  const std::lock_guard lock(shared_.claims_mutex);
  shared_.claims[pass.variant] += claims;
}

void Worker::shorten_block(std::size_t last_query, Pass pass) {
  const std::size_t size = end_of_episode(queries_, last_query);
  if (size == queries_.size()) return;
  queries_ = queries_.first(size);
  // The queries that go back will be asked again, of planners that must not have seen them.
  for (const std::size_t variant : asked_) {
    if (variant != pass.variant) sessions_.end_planner(variant);
  }
}

/// Every repetition is checked. The row is the first one's, unless a later one fails.
void Worker::record_answer(Pass pass, std::size_t query) {
  const PlannedQuery& asked = queries_[query];
  Judge& judge = judge_on(pass.layer);
  Optimum& optimum = optima_[query];
  const std::optional<Cost> believed = optimum.cost;
  const Verdict verdict = judge.judge(asked.ends, answer_, resolved(pass).guarantee, optimum);
  optimum_was_wrong_ = optimum_was_wrong_ || optimum.cost != believed;

  const std::size_t index = index_of(pass.variant, query);
  Row& row = rows_[index];
  if (pass.repetition == 0 || !verdict.ok) {
    row = make_row(judge.space(), asked, answer_, verdict, optimum.cost, shared_.options.keep_paths);
  }
  if (answer_.fault) strikes_[index] = GivingUp::strikes_for(*answer_.fault);
  if (!verdict.ok) {
    if (pass.repetition > 0) row.reason += fmt::format(" (in repetition {})", pass.repetition + 1);
    row.cause = cause_of(pass, query, verdict);
  } else if (experiment_.repetitions > 1) {
    add_repetition(row, answer_);
  }
}

/// For an outside planner this costs a start and its preprocessing, so only a few failures are tried again.
std::string Worker::cause_of(Pass pass, std::size_t query, const Verdict& verdict) {
  const bool saw_query = !answer_.fault || !answer_.fault->in_preparing;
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
  return std::string(changing_->was_once_right(answer_, guarantee) ? stale_answer_cause
                                                                   : earlier_change_cause);
}

void Worker::complete_rows() {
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
