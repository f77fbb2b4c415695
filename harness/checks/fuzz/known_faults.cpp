#include "harness/checks/fuzz/known_faults.hpp"

#include <algorithm>

namespace starbench::checks {

std::vector<std::string> KnownFaults::suspects(const WrongAnswer& wrong, std::size_t kind) const {
  if (!suspects_of_ || wrong.verdict.status == core::Status::timeout || wrong.follows_a_change()) return {};
  return suspects_of_(wrong, kind);
}

bool KnownFaults::is_new(const WrongAnswer& wrong, std::size_t kind) const {
  const core::Status status = wrong.verdict.status;
  if (core::has_same_ends(wrong.query()) && fails_on_same_ends_) return false;
  if (wrong.follows_a_change())
    return !statuses_alone_.contains(status) && !statuses_after_changes_.contains(status);
  if (statuses_after_queries_.contains(status)) return false;
  if (statuses_alone_.empty()) return true;
  const std::vector<std::string> names = suspects(wrong, kind);
  if (names.empty()) return !statuses_alone_.contains(status);
  return std::ranges::none_of(names, [this](const std::string& name) { return causes_.contains(name); });
}

bool KnownFaults::is_another(const WrongAnswer& wrong, std::size_t kind) const {
  const bool is_counted =
      wrong.follows_a_change() ? fails_after_changes_ : wrong.follows_anything() && fails_after_queries_;
  return !is_counted && is_new(wrong, kind);
}

void KnownFaults::remember(const WrongAnswer& wrong, std::size_t kind) {
  const core::Status status = wrong.verdict.status;
  if (wrong.follows_a_change()) {
    statuses_after_changes_.insert(status);
    fails_after_changes_ = true;
  } else if (wrong.follows_anything()) {
    statuses_after_queries_.insert(status);
    fails_after_queries_ = true;
    remembers_maps_ = wrong.script.size() > 1;
  } else if (core::has_same_ends(wrong.query())) {
    fails_on_same_ends_ = true;
  } else {
    statuses_alone_.insert(status);
    const std::vector<std::string> names = suspects(wrong, kind);
    if (!names.empty()) causes_.insert(names.front());
  }
}

bool KnownFaults::add(const Counterexample& found) {
  if (is_another(found.wrong, found.kind)) {
    remember(found.wrong, found.kind);
    return true;
  }
  // Only now does the status of the unshrunk failure count as known, since shrinking can slip to another
  // fault.
  const WrongAnswer& first = found.first;
  (first.follows_a_change() ? statuses_after_changes_ : statuses_after_queries_).insert(first.verdict.status);
  return false;
}

}  // namespace starbench::checks
