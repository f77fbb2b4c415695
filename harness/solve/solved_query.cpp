#include "harness/solve/solved_query.hpp"

#include "harness/results/summary.hpp"
#include "harness/run/solver.hpp"
#include "harness/verify/diagnosis.hpp"
#include "harness/verify/oracle.hpp"
#include "harness/verify/published.hpp"

namespace starbench {
namespace {

class Recorder final : public Observer {
 public:
  Recorder(const Domain& domain, bool keep_trace, SolvedVariant& into)
      : domain_(domain), keep_trace_(keep_trace), into_(into) {}

  void reached(Point node, Point parent, Cost g, Cost h, Cost f) override {
    mark(node, NodeMark::open);
    if (keep_trace_) into_.trace.reached.push_back({node, parent, g, h, f, backward_});
  }
  void expanded(Point node, const Counters& counters) override {
    mark(node, NodeMark::closed);
    if (keep_trace_)
      into_.trace.expansions.push_back({node, into_.trace.reached.size(), counters, backward_});
  }
  void turned(bool backward) override { backward_ = backward; }

 private:
  void mark(Point node, NodeMark mark) {
    into_.marks.resize(node_count(domain_));
    into_.marks.at(node_of(domain_, node)) = mark;
  }

  const Domain& domain_;
  bool keep_trace_;
  SolvedVariant& into_;
  bool backward_ = false;
};

std::string likely_cause_of(const Row& row) {
  const Summary::Failures alone{.count = 1, .first = row, .causes = {{row.cause, 1}}};
  return alone.likely_causes().empty() ? "" : row.cause;
}

void search(const PlannedVariant& planned, const Variant& variant, PreparedMap& map,
            const PlannedQuery& query, std::optional<Cost> optimum, Recording recording,
            const Registry& registry, SolvedVariant& solved) {
  const Domain& domain = map.domain();
  const std::unique_ptr<Solver> solver = make_solver(planned, registry);
  solver->set_map(map, variant);
  Answer answer;
  solver->solve(query.ends, answer, nullptr);
  const Verdict verdict = judge(domain, query.ends, answer, variant.guarantee, optimum);
  solved.row = make_row(domain, query, answer, verdict, optimum, true);
  if (!verdict.ok) {
    solved.row.cause = Diagnoser(domain).cause(query.ends, answer, verdict);
    solved.likely_cause = likely_cause_of(solved.row);
  }
  if (recording == Recording::nothing || planned.outside) return;
  Recorder recorder(domain, recording == Recording::marks_and_trace, solved);
  solver->solve(query.ends, answer, &recorder);
}

}  // namespace

SolvedQuery solve_query(const Plan& plan, const QueryChoice& choice, Recording recording,
                        const Registry& registry) {
  const Instance& instance = plan.instances[choice.instance];
  const PlannedQuery& query = instance.queries[choice.query];
  SolvedQuery solved{.instance = &instance, .query = query, .map = instance.load()};
  auto [optimum, optimal_path] =
      query.is_searched() ? Oracle(solved.domain()).solve(query.ends) : Oracle::Solution();
  solved.optimal_path = std::move(optimal_path);
  PreparedMap map(solved.domain());
  for (const std::uint32_t index : choice.variants) {
    const PlannedVariant& planned = plan.variants[index];
    const Variant& variant = instance.variants[query.layer][index];
    SolvedVariant one{.name = planned.name, .guarantee = variant.guarantee};
    if (query.is_searched()) {
      search(planned, variant, map, query, optimum, recording, registry, one);
    } else {
      one.row = make_unsearched_row(query);
      one.row.path.emplace();
    }
    one.row.variant = index;
    one.row.instance = choice.instance;
    one.row.published_wrong = has_wrong_length(instance, query, one.row.optimal_cost);
    solved.variants.push_back(std::move(one));
  }
  return solved;
}

}  // namespace starbench
