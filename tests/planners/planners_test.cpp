#include <gtest/gtest.h>

#include <set>

#include "harness/checks/diagnosis/cause_finder.hpp"
#include "harness/checks/diagnosis/earlier_queries.hpp"
#include "harness/checks/fuzz/fuzzer.hpp"
#include "harness/checks/fuzz/shrinker.hpp"
#include "harness/checks/fuzz/trial_mix.hpp"
#include "harness/planners/built_in.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/spaces/cells/testing/cell_test_map.hpp"
#include "harness/spaces/graph/test_graph.hpp"
#include "harness/support/deadline.hpp"

namespace starbench {
namespace {

using Size = core::TrialGenerator::Size;

core::PlannedVariant promising_optimal(Settings settings, const Registry& registry) {
  return {.name = "subject",
          .settings = std::move(settings),
          .expect = Guarantee::optimal(),
          .make_planner = [&registry](const core::PlannedVariant& variant) {
            return planners::make_built_in_planner(variant, registry);
          }};
}

/// The standard algorithms, and `own`, which `make` makes.
template <class Make>
Registry registry_with(Make make) {
  Registry registry = Registry::standard();
  registry.add(Algorithm{
      {"own"},
      [](Settings&, const Problem&) { return Guarantee::optimal(); },
      [make](const Settings&, MapAccess& map, const Registry& all) { return make(map.domain(), all); }});
  return registry;
}

const Settings own_algorithm{{"algorithm", std::string("own")}};

/// A* of some weight, under its own rules whatever the map's are.
class Headstrong final : public Searcher {
 public:
  Headstrong(const Grid& grid, const Rules& rules, double weight, const Registry& registry)
      : domain_(Grid(grid.width(), grid.height(), {grid.cells().begin(), grid.cells().end()}, rules,
                     {grid.multipliers().begin(), grid.multipliers().end()})) {
    MapAccess access(map_);
    const Settings astar{{"algorithm", std::string("astar")}, {"weight", weight}};
    searcher_ = registry.make_searcher(registry.resolve(astar, domain_), access);
  }
  void search(Query query, SearchResult& result, Observer* observer) override {
    searcher_->search(query, result, observer);
  }

 private:
  Domain domain_;
  PreparedMap map_{domain_};
  std::unique_ptr<Searcher> searcher_;
};

/// Gives an finder other probes than its usual ones.
struct Reseeded final : core::TrialGenerator {
  std::unique_ptr<core::TrialGenerator> generator;
  std::uint64_t seed = 0;

  std::string description() const override { return generator->description(); }
  core::Trial generate(Random random, Size size) const override {
    return generator->generate(Random(random.next() + seed), size);
  }
  core::Trial near_tie(Random random, std::size_t round) const override {
    return generator->near_tie(Random(random.next() + seed), round);
  }
  core::Trial large(Random random, std::size_t round) const override {
    return generator->large(Random(random.next() + seed), round);
  }
  core::Trial excerpt(const core::Space& space, Query query, NodeId nodes) const override {
    return generator->excerpt(space, query, nodes);
  }
};

struct Subject {
  Rules suite;
  Rules followed;
  double weight = 1;
  std::vector<double> terrain;
};

std::vector<std::string> causes_of(const Subject& subject, std::uint64_t seed) {
  const Registry registry = registry_with([&subject](const Domain& domain, const Registry& all) {
    return std::make_unique<Headstrong>(std::get<Grid>(domain), subject.followed, subject.weight, all);
  });
  const auto geometry = spaces::geometry_of(subject.suite, subject.terrain);
  const auto generator = std::make_shared<Reseeded>();
  generator->generator = geometry->generator({});
  generator->seed = seed;
  const checks::CauseFinder finder(promising_optimal(own_algorithm, registry), registry, *geometry, generator,
                                   600);
  std::vector<std::string> causes;
  for (const core::Cause& cause : finder.causes()) causes.push_back(cause.text);
  return causes;
}

constexpr std::uint64_t seeds = 2;

TEST(CauseFinder, NamesTheRulesThatAPlannerFollows) {
  const std::vector<std::pair<Subject, std::string>> cases{
      {{.followed = {Moves::four}}, "moves: 4"},
      {{.followed = {Moves::eight_cut_one}}, "moves: 8-cut-one"},
      {{.followed = {Moves::eight_cut_any}}, "moves: 8-cut-any"},
      {{.followed = {Moves::hex_even_q}}, "moves: hex-even-q"},
      {{.suite = {Moves::eight_cut_any}}, "moves: 8"},
      {{.suite = {Moves::hex_odd_r}, .followed = {Moves::hex_even_r}}, "moves: hex-even-r"},
      {{.followed = {.diagonal = 1.5}, .terrain = {1, 1.3, 3}}, "costs: [1, 1.5]"},
      {{.followed = {.diagonal = 1}}, "costs: [1, 1]"},
      {{.suite = {.straight = 10, .diagonal = 14}, .followed = {.diagonal = 2}, .terrain = {1, 3}},
       "costs: [10, 20]"},
      {{.followed = {.step_cost = StepCost::leave}, .terrain = {1, 3}}, "step_cost: leave"},
      {{.followed = {.step_cost = StepCost::touched}, .terrain = {1, 3}}, "step_cost: touched"},
      {{.followed = {Moves::eight_cut_any, 1, 2, StepCost::enter}, .terrain = {1, 2, 5}},
       "moves: 8-cut-any, costs: [1, 2], step_cost: enter"}};
  for (const auto& [subject, rules] : cases) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      const std::vector<std::string> causes = causes_of(subject, seed);
      ASSERT_EQ(causes.size(), 1U) << rules;
      EXPECT_NE(causes.front().find("is right with " + rules), std::string::npos) << causes.front();
    }
  }
}

std::string inflated_by(const std::string& weight) {
  return "its heuristic overestimates by a constant factor, of about " + weight +
         (weight == "2" ? " or more" : "");
}

TEST(CauseFinder, MeasuresAnOverestimateAndTakesItForNothingElse) {
  std::uint64_t seed = 0;
  for (const Subject& world : {Subject{}, Subject{.terrain = {1, 1.5}},
                               Subject{.suite = {Moves::hex_odd_q}, .followed = {Moves::hex_odd_q}}}) {
    for (const std::string weight : {"1.01", "1.1", "2"}) {
      EXPECT_EQ(causes_of({world.suite, world.followed, std::stod(weight), world.terrain}, ++seed),
                std::vector{inflated_by(weight)});
    }
  }
}

TEST(CauseFinder, NamesOtherRulesTogetherWithAnOverestimate) {
  for (const std::string weight : {"1.1", "2"}) {
    const std::vector<std::string> both{"it follows other rules, with moves: 8-cut-one", inflated_by(weight)};
    EXPECT_EQ(causes_of({.followed = {Moves::eight_cut_one}, .weight = std::stod(weight)}, 0), both);
  }
}

TEST(CauseFinder, TakesNoChanceFailureForAMemory) {
  Random random(1);
  const auto by_chance = [&random] { return random.chance(0.5); };
  int believed = 0;
  for (int i = 0; i < 10'000; ++i) believed += checks::depends_on_history(by_chance, by_chance) ? 1 : 0;
  EXPECT_LT(believed, 10);
  EXPECT_TRUE(checks::depends_on_history([] { return true; }, [] { return false; }));
}

/// A user's own searcher, which is right until it throws and gives no path from then on.
class Thrower final : public Searcher {
 public:
  explicit Thrower(const Domain& domain) : space_(spaces::space_of(std::get<Grid>(domain))) {
    if (node_count(domain) == 1) throw Refusal("too small");
  }
  void search(Query query, SearchResult& result, Observer* /*observer*/) override {
    if (query.goal.x == 2) {
      broken_ = true;
      throw std::out_of_range("column 2");
    }
    result.waypoints = broken_ ? core::Path() : space_->plain_oracle()->optimal_path(query);
  }

 private:
  std::shared_ptr<const core::Space> space_;
  bool broken_ = false;
};

TEST(Fuzz, ShrinksAnExceptionInAUsersSearcher) {
  const Registry registry =
      registry_with([](const Domain& domain, const Registry&) { return std::make_unique<Thrower>(domain); });
  const checks::TrialSeries series(core::Experiment{.geometry = spaces::geometry_of({})}, 1);
  const checks::FuzzOutcome outcome =
      checks::fuzz_variant(promising_optimal(own_algorithm, registry), registry, series, {.cases = 1000});
  ASSERT_FALSE(outcome.counterexamples.empty());
  const core::Trial& trial = outcome.counterexamples.back().wrong.trial();
  EXPECT_EQ(trial.map->suite_lines(), (std::vector<std::string>{"grid: |", "  ..."}));
  EXPECT_EQ(trial.queries, (std::vector<Query>{{{1, 0}, {2, 0}}}));
}

/// It searches the map that it was made for, whatever has changed since.
class NeverRepaired final : public Searcher {
 public:
  explicit NeverRepaired(const Domain& domain) : space_(spaces::space_of(std::get<Grid>(domain))) {}
  void search(Query query, SearchResult& result, Observer* /*observer*/) override {
    result.waypoints = space_->plain_oracle()->optimal_path(query);
  }

 private:
  std::shared_ptr<const core::Space> space_;
};

TEST(Fuzz, CatchesASearcherThatClaimsToRepairItselfAndDoesNot) {
  Registry registry = registry_with(
      [](const Domain& domain, const Registry&) { return std::make_unique<NeverRepaired>(domain); });
  const checks::TrialSeries series(core::Experiment{.geometry = spaces::geometry_of({})}, 1);
  const auto counterexamples = [&] {
    return checks::fuzz_variant(promising_optimal(own_algorithm, registry), registry, series, {.cases = 500})
        .counterexamples;
  };
  EXPECT_TRUE(counterexamples().empty()) << "it is rebuilt at each change";
  registry.allow_repair("algorithm", "own");
  const std::vector<checks::Counterexample> found = counterexamples();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].wrong.trial().queries.size(), 2U);
  EXPECT_EQ(found[0].wrong.trial().changes.size(), 1U);
}

TEST(Fuzz, FindsAnEstimateAThousandthTooHighUnderEachRule) {
  const Registry registry = Registry::standard();
  const core::PlannedVariant variant =
      promising_optimal({{"algorithm", std::string("astar")}, {"weight", 1.001}}, registry);
  for (const Rules& rules : {Rules{Moves::four}, Rules{Moves::eight}, Rules{Moves::eight_cut_any},
                             Rules{Moves::hex_odd_q}, Rules{Moves::eight, 10, 14}}) {
    const checks::TrialSeries series(core::Experiment{.geometry = spaces::geometry_of(rules)}, 1);
    checks::TrialMix mix(series, 0);
    checks::UntimedRunner runner(variant, registry);
    int maps_left = 600;
    while (maps_left > 0 && !checks::play(runner, mix.next()).wrong) --maps_left;
    EXPECT_GT(maps_left, 0) << series.kinds()[0].description;
  }
}

TEST(Fuzz, LeavesNoEmptyLineAboveAShapeOnHexes) {
  // The fault needs a path of one step to another row and column, which half of such cells allow.
  const checks::Player player = [](const checks::Script& script) -> std::optional<checks::WrongAnswer> {
    const auto [start, goal] = script.back().queries.back();
    const bool fails = start.x != goal.x && start.y != goal.y &&
                       script.back().map->space()->plain_oracle()->optimal_path({start, goal}).size() == 2;
    return fails ? std::optional(checks::WrongAnswer{script}) : std::nullopt;
  };
  for (const auto& [moves, query] : {std::pair{Moves::hex_odd_r, Query{{2, 3}, {3, 4}}},
                                     std::pair{Moves::hex_even_r, Query{{3, 5}, {2, 6}}},
                                     std::pair{Moves::hex_odd_q, Query{{3, 2}, {4, 3}}},
                                     std::pair{Moves::hex_even_q, Query{{4, 2}, {3, 3}}}}) {
    auto map = std::make_shared<spaces::CellTestMap>();
    map->geometry = std::static_pointer_cast<const spaces::CellGeometry>(spaces::geometry_of({moves}, {1}));
    map->width = map->height = 7;
    map->cells.assign(49, spaces::CellTestMap::plain);
    checks::WrongAnswer wrong = player({{map, {query}}}).value();
    ASSERT_TRUE(checks::shrink(wrong, player, deadline_in(600)));
    EXPECT_TRUE(wrong.trial().map->description().starts_with("2x2")) << wrong.trial().map->description();
  }
}

TEST(Fuzz, GeneratesEveryOddityOfAGraphAndKeepsToItsStyle) {
  const std::vector<Graph::Edge> edges{{0, 1, 6}};
  auto model = spaces::space_of(Graph(2, edges, false, std::vector{5.0, 0.0}, {{0, 0}, {0, 3}}));
  const auto generator = model->geometry()->generator([&model] { return model; });
  std::set<std::string> seen;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const core::Trial trial = generator->generate(Random(seed), Size::any);
    const auto& graph = dynamic_cast<const spaces::TestGraph&>(*trial.map);
    seen.insert(graph.directed ? "directed" : "undirected");
    std::set<std::pair<NodeId, NodeId>> arcs;
    for (const auto& [from, to, weight] : graph.edges) {
      if (from == to) seen.insert("loop");
      if (from != to && weight == 0) seen.insert("zero");
      if (!arcs.emplace(from, to).second) seen.insert("parallel");
      const Graph::Coordinates a = graph.coordinates.at(from);
      const Graph::Coordinates b = graph.coordinates.at(to);
      EXPECT_GE(weight, 2 * std::hypot(a.x - b.x, a.y - b.y));
      EXPECT_LE(graph.h.at(from), weight + graph.h.at(to));
      EXPECT_EQ(weight, std::floor(weight));
    }
    const auto space = graph.space();
    for (const Query query : trial.queries) {
      EXPECT_EQ(graph.h.at(Graph::node(query.goal)), 0);
      if (!space->plain_oracle()->optimum(query)) seen.insert("unreachable");
    }
  }
  EXPECT_EQ(seen,
            (std::set<std::string>{"directed", "loop", "parallel", "undirected", "unreachable", "zero"}));
}

}  // namespace
}  // namespace starbench
