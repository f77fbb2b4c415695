#include "harness/views/tables/requested_table.hpp"

namespace starbench::views {

Table requested_table(const store::StoredRun& run, const Selection& selection, const std::string& by,
                      const std::optional<std::string>& columns) {
  using By = store::Breakdown::By;
  const std::map<std::string, By> slicings{
      {"variant", By::variant}, {"group", By::group}, {"map", By::map}, {"bucket", By::bucket}};
  const Parameters parameters(run.record(), selection);
  const std::string parameter =
      slicings.contains(by) ? "" : parameters.key_named(by, {"variant", "group", "map", "bucket", "query"});
  store::Breakdown breakdown(run.record(), selection, parameter.empty() ? slicings.at(by) : By::variant);
  run.for_each_query([&](std::span<const core::Row> rows, std::string_view) { breakdown.add_query(rows); });
  breakdown.finish(run.preparations());
  if (breakdown.by() == By::bucket && (breakdown.scopes().empty() || !breakdown.scopes().front().bucket))
    throw InputError("none of these queries has a bucket; only those of .scen files do");
  Table table =
      make_table(breakdown, columns ? column_keys(breakdown, *columns) : default_column_keys(breakdown));
  return parameter.empty() ? table : by_parameter(std::move(table), parameters, parameter);
}

}  // namespace starbench::views
