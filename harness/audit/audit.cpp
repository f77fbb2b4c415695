#include "harness/audit/audit.hpp"

#include <algorithm>
#include <future>

namespace starbench {
namespace {

bool has_own_file(const Plan& plan, const Instance& instance) {
  std::error_code absent;
  return !instance.query_file.empty() &&
         !std::filesystem::equivalent(instance.query_file, plan.suite_file, absent);
}

}  // namespace

bool Audit::passed() const {
  return heuristics.promises.empty() && std::ranges::none_of(files, &FileAudit::faulty);
}

Audit audit_plan(const Plan& plan, const Registry& registry) {
  Audit audit;
  for (const Instance& instance : plan.instances) {
    const std::shared_ptr<const LoadedMap> map = instance.load();
    auto heuristics =
        std::async(std::launch::async, [&] { return audit_heuristics(plan, instance, *map, registry); });
    if (has_own_file(plan, instance)) {
      FileAudit found = audit_file(instance, *map);
      if (!audit.files.empty() && audit.files.back().file == found.file) {
        audit.files.back().include(found);
      } else {
        audit.files.push_back(std::move(found));
      }
    }
    audit.heuristics.include(heuristics.get());
  }
  return audit;
}

}  // namespace starbench
