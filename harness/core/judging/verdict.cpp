#include "harness/core/judging/verdict.hpp"

#include <fmt/format.h>

#include "harness/support/text.hpp"

namespace starbench::core {
namespace {

Verdict failure(Status status, std::string reason) { return {status, false, std::move(reason)}; }

/// Both lengths, with as many digits as it takes to tell them apart.
std::string against(const Space& space, Cost cost, Cost optimum) {
  const auto text = [&space](Cost value, int digits) {
    return fmt::format("{:.{}g}", space.length(value), digits);
  };
  int digits = 7;
  while (digits < 17 && text(cost, digits) == text(optimum, digits)) ++digits;
  return fmt::format("the path costs {} and the optimum is {}", text(cost, digits), text(optimum, digits));
}

}  // namespace

Verdict verdict_on(const Space& space, Query query, std::span<const Position> path, Guarantee guarantee,
                   std::optional<Cost> optimum) {
  if (path.empty()) {
    if (!optimum) return {Status::unreachable};
    return failure(Status::missed_path,
                   fmt::format("it found no path, but one costs {:.7g}", space.length(*optimum)));
  }
  PathCheck check = space.check(query, path);
  if (!check.fault.empty()) return failure(Status::invalid_path, std::move(check.fault));

  Verdict verdict{.cost = check.cost, .steps = check.steps};
  const Cost tolerance = space.tolerance(optimum.value_or(0));
  // A path may stray into each corner by the tolerance, which saves it up to three times as much.
  const Cost most_saved = 8 * tolerance;
  // So small a difference is our own rounding, and would show as a ratio that is not quite 1.
  if (optimum && std::abs(check.cost - *optimum) <= tolerance / 1000) verdict.cost = optimum;
  if (optimum && !space.traits().has_optimum) {
    verdict.status = Status::legal;
  } else if (!optimum || check.cost < *optimum - most_saved) {
    verdict.status = Status::invalid_path;
    verdict.reason = fmt::format("every step is legal, yet {}; please report this as a bug in starbench",
                                 optimum ? against(space, check.cost, *optimum) : "the oracle finds no path");
  } else if (check.cost > *optimum + tolerance) {
    verdict.status = Status::suboptimal;
    if (!guarantee.allows(check.cost - tolerance, *optimum)) {
      verdict.reason = fmt::format("{}, but it promised {}{}", against(space, check.cost, *optimum),
                                   guarantee.is_optimal() ? "" : "at most ", guarantee_text(guarantee));
    }
  }
  verdict.ok = verdict.reason.empty();
  return verdict;
}

}  // namespace starbench::core
