#include "harness/checks/diagnosis/advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/deadline.hpp"
#include "harness/support/terminal.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

constexpr double seconds_to_ask_again = 5;

/// How many queries were asked, at least one, before the deadline. Nothing if any failed.
std::optional<std::uint64_t> count_passed(UntimedRunner& runner, const Retest& retest,
                                          const core::Suspect& rules, std::int64_t deadline_ns) {
  try {
    if (!runner.turn_to([&] { return rules.reread(retest.load()); }, retest.queries)) return std::nullopt;
  } catch (const InputError&) {
    // As when it does not acknowledge terrain under these rules. The run's own verdict must stand.
    return std::nullopt;
  }
  std::uint64_t passed = 0;
  for (const Query query : retest.queries) {
    if (!runner.ask(query).ok) return std::nullopt;
    ++passed;
    if (now_ns() > deadline_ns) break;
  }
  return passed;
}

std::optional<Advice> ask_again(UntimedRunner& runner, const core::Suspect& rules,
                                std::span<const Transcript> failures, std::span<const Retest> retests,
                                std::int64_t deadline_ns) {
  for (const Transcript& failing : failures) {
    const Retest retest{[&failing] { return failing.space; }, failing.queries()};
    if (!count_passed(runner, retest, rules, deadline_ns)) return std::nullopt;
  }
  Advice advice{rules.keys};
  for (const Retest& retest : retests) advice.queries += retest.queries.size();
  std::uint64_t queries_left = advice.queries;
  for (const Retest& retest : retests) {
    const std::int64_t now = now_ns();
    if (now > deadline_ns) break;
    // Maps differ in speed, so each may take twice its share. The later ones still get some.
    const double share = 2.0 * static_cast<double>(retest.queries.size()) / static_cast<double>(queries_left);
    const double seconds = std::min(std::max(share, 0.1), 1.0) * static_cast<double>(deadline_ns - now) / 1e9;
    const std::optional<std::uint64_t> passed = count_passed(runner, retest, rules, deadline_in(seconds));
    if (!passed) return std::nullopt;
    advice.passed += *passed;
    queries_left -= retest.queries.size();
  }
  return advice;
}

std::optional<double> cost_if_optimal(const core::Suspect& rules, const Transcript& failing) {
  const Reply& reply = failing.replies.front();
  const std::shared_ptr<const core::Space> space = rules.reread(failing.space);
  const core::Verdict verdict = core::verdict_on(*space, reply.query, reply.path, failing.guarantee,
                                                 space->plain_oracle()->optimum(reply.query));
  if (verdict.status != core::Status::optimal || !verdict.cost) return std::nullopt;
  return space->length(*verdict.cost);
}

}  // namespace

std::vector<Retest> retests_of(const core::Experiment& experiment, std::size_t variant) {
  std::vector<Retest> retests;
  for (const core::Instance& instance : experiment.instances) {
    for (std::size_t layer = 0; layer < instance.variants.size(); ++layer) {
      std::vector<Query> queries = core::ends_on_layer(instance.queries, layer);
      if (queries.empty() || instance.history || instance.variants[layer][variant].is_skipped()) continue;
      retests.push_back({[&instance, layer] { return instance.load()->layers[layer]; }, std::move(queries)});
    }
  }
  return retests;
}

std::optional<Advice> find_advice(const core::PlannedVariant& variant, const Registry& registry,
                                  CauseFinder& finder, std::span<const Transcript> failures,
                                  std::span<const Retest> retests) {
  std::optional<Advice> advice;
  int tries_left = 3;
  finder.rules().offer_rules(failures, [&](const core::Suspect& rules) {
    UntimedRunner runner(variant, registry);
    advice = ask_again(runner, rules, failures, retests, deadline_in(seconds_to_ask_again));
    if (advice && failures.size() == 1 && failures.front().replies.size() == 1) {
      advice->path_cost = cost_if_optimal(rules, failures.front());
    }
    return advice || --tries_left == 0;
  });
  return advice;
}

std::string advice_text(const Advice& advice, const core::Experiment& experiment, std::size_t variant) {
  const bool is_one = advice.keys.size() == 1;
  std::string text = fmt::format(
      "{} If they are the ones that you mean, put {} at the top of the suite,\nand remove any such key from "
      "it "
      "and its instances:\n\n",
      paint(printable(experiment.variants[variant].name) + " follows other rules.", Colour::bold),
      is_one ? "this line" : "these lines");
  for (const auto& [key, value] : advice.keys) text += fmt::format("{}: {}\n", key, value);
  text += fmt::format("\nAsked again under them, it passed {} of {}{}.", with_commas(advice.passed),
                      counted(advice.queries, "query", "queries"),
                      advice.passed < advice.queries ? "; there was no time to ask the rest" : "");
  if (advice.path_cost)
    text += fmt::format(" The failing path is then optimal, at {:.7g}.", *advice.path_cost);
  if (experiment.variants.size() > 1) text += " The other variants would be judged by them too.";
  return text + "\n\n";
}

}  // namespace starbench::checks
