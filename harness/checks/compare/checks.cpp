#include "harness/checks/compare/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/checks/compare/metric_checks.hpp"
#include "harness/checks/compare/time_check.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

std::string unasked_text(const store::Tally& tally) {
  std::string text;
  for (const core::Status status : {core::Status::not_run, core::Status::skipped}) {
    if (tally.count(status) == 0) continue;
    text +=
        (text.empty() ? "" : " and ") + counted(tally.count(status), fmt::format("{} row", name_of(status)));
  }
  return text;
}

void check_queries(const Matching& matching, VariantComparison& result) {
  result.matched = matching.pairs.size();
  if (matching.added > 0) result.notes.push_back(counted(matching.added, "new query", "new queries"));
  const auto mended = std::ranges::count_if(
      matching.pairs, [](const RowPair& pair) { return !pair.base->ok && pair.fresh->ok; });
  if (mended > 0) result.improvements.push_back("now keeps its guarantee on " + queries_text(mended));
  const std::string fresh_unasked = unasked_text(matching.fresh.tally);
  if (matching.missing.empty()) {
    if (!fresh_unasked.empty())
      result.notes.push_back(fresh_unasked + ", which the base run did not answer either");
    return;
  }
  Regression found{queries_text(matching.missing.size()) + " went missing"};
  found.summary +=
      fresh_unasked.empty() ? ", or the map or its rules changed" : "; the new run has " + fresh_unasked;
  for (std::size_t i = 0; i < std::min(matching.missing.size(), most_examples); ++i) {
    found.examples.push_back(example_of(matching.base, *matching.missing[i], "only in the base run"));
  }
  result.regressions.push_back(std::move(found));
}

void check_costs(const Matching& matching, double allowance, VariantComparison& result) {
  std::uint64_t longer = 0;
  std::uint64_t allowed = 0;
  std::uint64_t shorter = 0;
  std::vector<RowPair> worst;
  for (const RowPair& pair : matching.pairs) {
    if (std::isnan(pair.base->cost) || std::isnan(pair.fresh->cost)) continue;
    // Two optimal paths may differ within their space's tolerance.
    if (pair.base->status == core::Status::optimal && pair.fresh->status == core::Status::optimal) continue;
    if (pair.fresh->cost < pair.base->cost) ++shorter;
    // A failing row is already listed for its broken guarantee.
    if (pair.fresh->cost <= pair.base->cost || !pair.fresh->ok) continue;
    if (pair.fresh->cost * 100 <= pair.base->cost * (100 + allowance)) {
      ++allowed;
      continue;
    }
    ++longer;
    keep_worst(worst, {pair.base, pair.fresh, pair.fresh->cost / pair.base->cost});
  }
  if (shorter > 0) result.improvements.push_back("a shorter path on " + queries_text(shorter));
  if (allowed > 0)
    result.notes.push_back(fmt::format("a longer path, within {}%, on {}", allowance, queries_text(allowed)));
  if (longer == 0) return;
  result.regressions.push_back(matching.regression(
      fmt::format("a longer path{} on {}", allowance > 0 ? fmt::format(", by over {}%,", allowance) : "",
                  queries_text(longer)),
      worst, [](const CompactRow& was, const CompactRow& is) {
        return fmt::format("cost {:.10g}, was {:.10g}", is.cost, was.cost);
      }));
}

}  // namespace

void check_guarantee(const VariantRows& fresh, VariantComparison& result) {
  if (fresh.tally.failed == 0) return;
  Regression found{"broke its guarantee on " + queries_text(fresh.tally.failed)};
  for (const VariantRows::Failure& failure : fresh.worst_failures) {
    std::string what = fmt::format("{}: {}", name_of(failure.sample.status), failure.reason);
    if (!failure.likely_cause.empty()) what += fmt::format(" (likely cause: {})", failure.likely_cause);
    found.examples.push_back(example_of(fresh, failure.sample, what));
  }
  result.regressions.push_back(std::move(found));
}

void check_against_base(const VariantRows& base, const VariantRows& fresh, const Allowances& allowances,
                        VariantComparison& result) {
  const Matching matching(base, fresh);
  check_queries(matching, result);
  check_costs(matching, allowances.cost, result);
  check_nothing_lost(matching, result);
  check_metrics(matching, allowances, result);
  if (allowances.memory) check_memory(matching, *allowances.memory, result);
  check_time(matching, allowances.time, result);

  const auto passed = static_cast<std::uint64_t>(std::ranges::count_if(matching.pairs, &RowPair::both_ok));
  if (passed < result.matched) {
    result.notes.push_back("expansions and time cover only the " + queries_text(passed) +
                           " that both runs passed");
  }
  // Work saved by wrong answers is no gain.
  if (fresh.tally.failed > 0) result.improvements.clear();
}

}  // namespace starbench::checks
