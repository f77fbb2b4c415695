#include "harness/checks/diagnosis/models/witnesses.hpp"

#include "harness/checks/diagnosis/models/hypothesis_tester.hpp"

namespace starbench::checks {
namespace {

constexpr std::size_t witnesses_wanted = 30;
constexpr int most_mutants = 500;

}  // namespace

std::vector<const Transcript*> witnesses(const Prober& prober) {
  std::vector<const Transcript*> all;
  for (const Transcript& one : prober.transcripts()) {
    if (one.map && std::ranges::any_of(one.replies, is_wrong)) all.push_back(&one);
  }
  return all;
}

core::Trial mutant_of(const Transcript& witness, Random& random) {
  std::vector<Query> queries;
  for (const Reply& reply : witness.replies) {
    if (is_wrong(reply) && queries.size() < 2) queries.push_back(reply.query);
  }
  return witness.map->mutated(random, std::move(queries));
}

/// Unrelated maps are the better evidence, but a rare mistake shows far more often on maps like one that
/// showed it.
void gather_wrong_answers(Prober& prober, const Failure* lead) {
  while (witnesses(prober).size() < witnesses_wanted && prober.random_maps() < maps_before_mutants)
    prober.probe_random_maps(50);
  if (lead != nullptr && witnesses(prober).size() < witnesses_wanted) {
    constexpr NodeId most_nodes = 5000;
    prober.probe(prober.generator().excerpt(*lead->space, lead->reply.query, most_nodes));
  }
  for (int count = 0; count < most_mutants && prober.can_ask(); ++count) {
    const std::vector<const Transcript*> parents = witnesses(prober);
    if (parents.empty() || parents.size() >= witnesses_wanted) return;
    const Transcript& parent = *parents[prober.random().below(parents.size())];
    prober.probe(mutant_of(parent, prober.random()), parent.family);
  }
}

}  // namespace starbench::checks
