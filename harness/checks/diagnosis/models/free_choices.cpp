#include "harness/checks/diagnosis/models/free_choices.hpp"

#include <cmath>

#include "harness/core/space/testing/trial.hpp"

namespace starbench::checks {

FreeChoices::FreeChoices(const SearchModel& model, int attempt, bool has_parallel_arcs)
    : random(static_cast<std::uint64_t>(attempt)),
      is_guided(attempt >= first_guided_attempt && attempt % 5 != 3),
      ties(static_cast<Ties>((attempt < first_guided_attempt ? attempt : attempt - first_guided_attempt) %
                             tie_orders)),
      factor(model.factor.likeliest) {
  using enum ModelQueue::Kind;
  const bool is_list = model.update == SearchModel::Update::changes_key_in_list;
  queue = attempt % 2 == 0 ? (is_list ? bisected_list : bottom_up_heap) : (is_list ? scanned_list : heap);
  if (attempt <= first_guided_attempt + 1) return;
  // The first attempts once more, for a planner that keeps only the cheapest of parallel arcs. If it
  // mishandles a cheaper route, it matters whether it meets the others.
  if (const int again = attempt - first_guided_attempt - 2;
      has_parallel_arcs && again < first_guided_attempt) {
    is_guided = false;
    ties = static_cast<Ties>(again);
    merges_parallel_arcs = true;
    return;
  }
  neighbour_order = random.next();
  factor = std::lerp(model.factor.least, model.factor.most, random.below(101) / 100.0);
  backward_first = random.chance(0.2);
  for (double& chance : lost_turns) chance = core::draw_one_of(random, {0.0, 0.0, 0.1, 0.4});
  if (model.corrupts_queue() && random.chance(0.5)) {
    is_guided = false;
    ties = Ties::by_queue;
  }
}

}  // namespace starbench::checks
