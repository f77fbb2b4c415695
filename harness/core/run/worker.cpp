#include "harness/core/run/worker.hpp"

#include "algorithms/support/cancellation.hpp"
#include "harness/support/clock.hpp"

namespace starbench::core {
namespace {

// A block's size is a guess. Past these limits, the rest of it goes back to the schedule.
constexpr std::int64_t longest_first_pass_ns = 1'000'000'000;
/// It is longer because stopping here wastes what the variants before have done.
constexpr std::int64_t longest_first_repetition_ns = 4'000'000'000;
constexpr std::size_t most_path_points = 1'000'000;

}  // namespace

Worker::Worker(SharedState& shared)
    : shared_(shared),
      experiment_(shared.experiment),
      sessions_(experiment_, shared.options.threads),
      judge_(shared) {}

FinishedBlock Worker::run(const Block& block) {
  sessions_.turn_to(block.map);
  judge_.begin(block);
  began_ns_ = now_ns();
  preparing_ns_ = overhead_ns_ = 0;
  while (true) {
    judge_.find_optima();
    run_passes();
    if (!judge_.optimum_was_wrong()) break;
    // The block is run again, with plain Dijkstra's optima and planners that have not seen its queries.
    for (const std::size_t variant : asked_) sessions_.end_planner(variant);
  }
  FinishedBlock finished = judge_.finish();
  finished.preparations = sessions_.preparations();
  finished.seconds = static_cast<double>(now_ns() - began_ns_ - preparing_ns_ - overhead_ns_) / 1e9;
  finished.overhead_seconds = static_cast<double>(overhead_ns_) / 1e9;
  return finished;
}

void Worker::run_passes() {
  const std::size_t variants = experiment_.variants.size();
  const std::size_t layers = judge_.layer_count();
  asked_.clear();
  for (int repetition = 0; repetition < experiment_.repetitions; ++repetition) {
    for (std::size_t turn = 0; turn < variants; ++turn) {
      const std::size_t variant = (first_variant_ + turn) % variants;
      // Beginning on the layer that its planner already has saves a preparation.
      const std::size_t first_layer = sessions_.layer_of(variant);
      for (std::size_t i = 0; i < layers; ++i) {
        run_pass({variant, (first_layer + i) % layers, repetition});
      }
      if (repetition == 0) asked_.push_back(variant);
    }
  }
  for (std::size_t variant = 0; variant < variants && shared_.options.observer; ++variant) {
    for (std::size_t layer = 0; layer < layers && !experiment_.variants[variant].outside; ++layer) {
      run_pass(
          {.variant = variant, .layer = layer, .repetition = experiment_.repetitions, .is_observed = true});
    }
  }
  ++first_variant_;
}

Session& Worker::begin_pass(Pass pass) {
  const std::int64_t began = now_ns();
  const bool has_episodes = judge_.instance().has_episodes();
  const bool recurs = sessions_.has_run(pass.variant);
  // A planner that has seen these queries could remember its answers.
  if (pass.is_observed ? has_episodes : pass.repetition > 0) sessions_.end_planner(pass.variant);
  ChangingMap* const changing = judge_.changing_map();
  if (changing != nullptr) changing->rewind();
  Session& session = changing != nullptr
                         ? sessions_.on_changing_map(pass.variant, judge_.resolved(pass))
                         : sessions_.on_layer(pass.variant, pass.layer, judge_.resolved(pass));
  session.prepare();
  const std::int64_t prepared = now_ns();
  if (!has_episodes && !pass.is_observed) sessions_.warm_up(pass.variant);
  session.prepare();  // The warm-up may have ended the planner.
  (recurs ? overhead_ns_ : preparing_ns_) += prepared - began;
  overhead_ns_ += now_ns() - prepared;
  return session;
}

/// Later passes leave out what has failed, but in an episode only what got no answer, since each query may
/// bear on the next.
bool Worker::is_due(Pass pass, std::size_t query) const {
  if (!judge_.queries()[query].is_searched_on(pass.layer)) return false;
  if (pass.repetition == 0 || judge_.is_lead_in(query)) return true;
  const Row& row = judge_.row(pass.variant, query);
  return row.time_ns && (row.ok || pass.is_observed || judge_.instance().has_episodes());
}

void Worker::run_pass(Pass pass) {
  std::size_t first_due = 0;
  while (first_due < judge_.queries().size() && !is_due(pass, first_due)) ++first_due;
  if (first_due == judge_.queries().size() || judge_.resolved(pass).is_skipped()) return;
  int strikes = pass.repetition == 0 ? shared_.giving_up.strikes_before(judge_.block(), pass.variant) : 0;
  if (strikes >= GivingUp::most_strikes) return;

  Session& session = begin_pass(pass);
  const std::int64_t deadline = asked_.empty()
                                    ? now_ns() + longest_first_pass_ns
                                    : began_ns_ + preparing_ns_ + overhead_ns_ + longest_first_repetition_ns;
  ClaimedTimes claims;
  const std::optional<ProcessorUse> use_before = session.processor_use();
  std::size_t path_points = 0;
  for (std::size_t query = 0; query < judge_.queries().size() && strikes < GivingUp::most_strikes; ++query) {
    if (!judge_.queries()[query].is_searched_on(pass.layer)) continue;
    if (!is_due(pass, query)) {
      // In the first pass this query's fault ended the planner, so the rest of the episode met a new one.
      if (judge_.instance().has_episodes()) session.end_planner();
      continue;
    }
    throw_if_cancelled();
    const std::size_t position = judge_.position_of(query);
    if (ChangingMap* const map = judge_.changing_map()) {
      const std::span<const CellChange> changes = map->advance_to(position);
      if (!changes.empty()) session.change_to(map->space(), changes);
    }
    const bool is_watched = pass.is_observed && !judge_.is_lead_in(query);
    session.ask(judge_.queries()[query].ends, answer_,
                is_watched ? shared_.options.observer(pass.variant, position) : nullptr);

    const Row& row = judge_.row(pass.variant, query);
    if (pass.is_observed || judge_.is_lead_in(query) || !row.ok) continue;
    claims.add(answer_);
    const int new_strikes = judge_.record(pass, query, answer_);
    strikes = new_strikes == 0 ? 0 : strikes + new_strikes;
    if (pass.repetition > 0) continue;
    if (row.path) path_points += row.path->size() * experiment_.variants.size();
    if (now_ns() > deadline || path_points > most_path_points) shorten_block(query, pass);
  }
  claims.end_series(use_before, session.processor_use());
  sessions_.end_pass(pass.variant);
  const std::lock_guard lock(shared_.claims_mutex);
  shared_.claims[pass.variant] += claims;
}

void Worker::shorten_block(std::size_t last_query, Pass pass) {
  if (!judge_.shorten_after(last_query)) return;
  // The queries that go back will be asked again, of planners that must not have seen them.
  for (const std::size_t variant : asked_) {
    if (variant != pass.variant) sessions_.end_planner(variant);
  }
}

}  // namespace starbench::core
