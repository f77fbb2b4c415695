#pragma once

#include <deque>

#include "harness/core/judging/changing_map.hpp"
#include "harness/core/judging/judge.hpp"
#include "harness/core/run/shared_state.hpp"

namespace starbench::core {

/// One variant's turn at a block's queries on one layer of the map.
struct Pass {
  std::size_t variant;
  std::size_t layer;
  int repetition;
  /// It comes after all the repetitions, for `RunOptions::observer`, and is neither timed nor judged.
  bool is_observed = false;
};

/// Finds the optima of one block after another, and turns the variants' answers into rows. For one thread.
/// Each `query` below is an index into `queries()`.
class BlockJudge {
 public:
  /// `shared` must outlive it.
  explicit BlockJudge(SharedState& shared) : shared_(shared), experiment_(shared.experiment) {}

  /// Loads the block's map if need be. The block must live until `finish`.
  void begin(const Block& block);
  /// Finds the optima, which may shorten the block, and forgets any answers so far.
  void find_optima();
  /// Judges an answer. Returns the strikes that it counts towards giving up on its planner.
  int record(Pass pass, std::size_t query, const Answer& answer);
  /// Plain Dijkstra has corrected an optimum since `find_optima`, so earlier verdicts may be wrong.
  bool optimum_was_wrong() const { return optimum_was_wrong_; }
  /// The block's `slice`, `rows`, `strikes` and `map`.
  FinishedBlock finish();

  const Block& block() const { return *block_; }
  const Instance& instance() const { return *instance_; }
  std::size_t layer_count() const { return judges_.size(); }
  /// They begin with an episode. Where the block begins inside it, the queries before the block are its
  /// *lead-in*: they are asked too, but not judged.
  std::span<const PlannedQuery> queries() const { return queries_; }
  bool is_lead_in(std::size_t query) const { return query < lead_in_; }
  /// Among the instance's queries.
  std::size_t position_of(std::size_t query) const { return first_position_ + query; }
  /// Drops the queries after that one's episode. Returns whether there were any.
  bool shorten_after(std::size_t query);
  /// Null unless the instance has a history. Answers are judged on the state that it is in.
  ChangingMap* changing_map() { return changing_ ? &*changing_ : nullptr; }
  const ResolvedVariant& resolved(Pass pass) const { return instance_->variants[pass.layer][pass.variant]; }
  const Row& row(std::size_t variant, std::size_t query) const { return rows_[index_of(variant, query)]; }

 private:
  /// What a row needs to know of a changing map as it was at its query.
  struct MapState {
    std::string hash;
    std::optional<double> optimal_length;
  };

  void find_fixed_optima();
  void find_changing_optima();
  /// Asks a new planner the failed query alone. If that passes, the failure needs what came before it.
  std::string cause_of(Pass pass, std::size_t query, const Answer& answer, const Verdict& verdict);
  /// Fills in the rows that got no answer, and the fields that no answer gives.
  void complete_rows();
  Judge& judge_on(std::size_t layer) { return changing_ ? changing_->judge() : judges_[layer]; }
  std::size_t index_of(std::size_t variant, std::size_t query) const {
    return query * experiment_.variants.size() + variant;
  }

  SharedState& shared_;
  const Experiment& experiment_;
  std::shared_ptr<OpenMap> map_;
  /// By layer.
  std::deque<Judge> judges_;

  // Of the block in hand.
  const Block* block_ = nullptr;
  const Instance* instance_ = nullptr;
  std::span<const PlannedQuery> queries_;
  std::size_t first_position_ = 0;
  std::size_t lead_in_ = 0;
  std::optional<ChangingMap> changing_;
  // By query.
  std::vector<MapState> states_;
  std::vector<Optimum> optima_;
  // By `index_of`.
  std::vector<Row> rows_;
  std::vector<std::uint8_t> strikes_;
  bool optimum_was_wrong_ = false;
};

}  // namespace starbench::core
