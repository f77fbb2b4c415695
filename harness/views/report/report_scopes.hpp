#pragma once

#include "harness/views/report/report_tables.hpp"

namespace starbench::views {

/// The metrics that the page's figures can show, the first of them by default.
std::vector<core::MetricId> page_metrics(const FigureData& figure_data);

/// The page's `scopes`: the whole run, then each group, then each map, with their notes. Also its `figures`,
/// each the packed figures of a scope, for as many scopes as there is room for.
Json scopes_json(const ReportStatistics& statistics, const ReportTables& tables, const Registry& registry);

}  // namespace starbench::views
