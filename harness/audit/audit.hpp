#pragma once

#include <string>
#include <vector>

#include "harness/audit/file_audit.hpp"
#include "harness/audit/heuristic_audit.hpp"

namespace starbench {

struct Audit {
  HeuristicAudit heuristics;
  /// Queries that are typed in the suite or drawn at random belong to no file.
  std::vector<FileAudit> files;

  bool passed() const;
};

Audit audit_plan(const Plan& plan, const Registry& registry);

std::string audit_text(const Audit& audit);

}  // namespace starbench
