#include "harness/checks/audit/file_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/core/judging/changing_map.hpp"
#include "harness/core/judging/published.hpp"
#include "harness/store/optima_cache.hpp"

namespace starbench::checks {
namespace {

using Kind = FileAudit::Kind;

constexpr std::size_t most_lines_shown = 3;

/// By query, the optimal length, where there is a path.
std::vector<std::optional<double>> optimal_lengths(const core::Instance& instance,
                                                   const core::LoadedMap& map) {
  std::vector<std::optional<double>> lengths(instance.queries.size());
  if (instance.history) {
    core::ChangingMap changing(instance, map.layers.front(), {.open_cache = store::open_optima_cache});
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      if (!instance.queries[i].continues_episode) changing.rewind();
      changing.advance_to(i);
      if (!instance.queries[i].is_searched()) continue;
      if (const std::optional<Cost> optimum = changing.optimum(instance.queries[i].ends).cost)
        lengths[i] = changing.space()->length(*optimum);
    }
    return lengths;
  }
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    const auto optima = core::optima_of(*map.layers[layer], core::ends_on_layer(instance.queries, layer),
                                        {.open_cache = store::open_optima_cache});
    auto next = optima.begin();
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      if (!instance.queries[i].is_searched_on(layer)) continue;
      if (const std::optional<Cost> optimum = *next++) lengths[i] = map.layers[layer]->length(*optimum);
    }
  }
  return lengths;
}

void audit_length(const core::Instance& instance, const core::PlannedQuery& query,
                  std::optional<double> optimum, const std::string& ends, FileAudit& audit) {
  if (instance.published_precision && query.published_cost) ++audit.lengths_checked;
  if (core::has_wrong_length(instance, query, optimum)) {
    audit.add(Kind::wrong_length, query.line,
              fmt::format("{} is published as {}, but {}", ends, *query.published_cost,
                          optimum ? fmt::format("the optimum is {:.10g}", *optimum) : "there is no path"));
  } else if (!optimum) {
    audit.add(Kind::unreachable, query.line, ends + " has no path");
  }
}

}  // namespace

bool FileAudit::faulty() const {
  return std::any_of(findings.begin(), findings.begin() + static_cast<std::size_t>(Kind::unreachable),
                     [](const Findings& found) { return found.count > 0; });
}

void FileAudit::add(Kind kind, std::size_t line, const std::string& what) {
  Findings& found = findings[static_cast<std::size_t>(kind)];
  if (found.count++ < most_lines_shown) found.examples.push_back(Location{file, line}.prefix() + what);
}

void FileAudit::include(const FileAudit& other) {
  rows += other.rows;
  lengths_checked += other.lengths_checked;
  for (std::size_t kind = 0; kind < findings.size(); ++kind) {
    findings[kind].count += other.findings[kind].count;
    for (const std::string& example : other.findings[kind].examples) {
      if (findings[kind].examples.size() < most_lines_shown) findings[kind].examples.push_back(example);
    }
  }
}

FileAudit audit_file(const core::Instance& instance, const core::LoadedMap& map) {
  FileAudit audit{.file = instance.query_file, .rows = instance.queries.size()};
  if (instance.scaling_note) audit.add(Kind::size_mismatch, 0, *instance.scaling_note);
  const std::vector<std::optional<double>> optima = optimal_lengths(instance, map);
  std::map<Query, std::uint32_t> first_lines;
  for (std::size_t i = 0; i < instance.queries.size(); ++i) {
    const core::PlannedQuery& query = instance.queries[i];
    const std::string ends = fmt::format("{} to {}", instance.geometry->place_text(query.ends.start),
                                         instance.geometry->place_text(query.ends.goal));
    // The same ends on a changed map are another question.
    if (instance.history && i > 0 && instance.history->laid[i].last != instance.history->laid[i - 1].last)
      first_lines.clear();
    if (const auto [first, is_new] = first_lines.emplace(query.ends, query.line); !is_new) {
      audit.add(Kind::duplicate, query.line, fmt::format("{} repeats line {}", ends, first->second));
    }
    if (query.kind == core::PlannedQuery::Kind::blocked_end) {
      audit.add(Kind::blocked_end, query.line, ends + " has an end on a blocked cell");
    } else {
      audit_length(instance, query, optima[i], ends, audit);
    }
  }
  return audit;
}

}  // namespace starbench::checks
