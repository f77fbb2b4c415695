#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/store/statistics/coverage_notes.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/text.hpp"
#include "harness/views/figures/charts.hpp"
#include "harness/views/figures/families.hpp"
#include "harness/views/figures/sweep_values.hpp"

namespace starbench::views {
namespace {

constexpr std::string_view bucket_key = "bucket";

/// Several keys share one axis, so that a planner's `w` can stand beside `weight`.
std::vector<std::string> sweep_keys(const FigureData& figure_data, const FigureRequest& request,
                                    const Registry& registry) {
  if (!request.x) {
    std::vector<std::string> swept = swept_parameters(figure_data, registry);
    if (swept.empty()) throw NothingToDraw("no variants differ in just one number; choose an axis with --x");
    return {swept.front()};
  }
  if (*request.x == bucket_key) return {};
  const Parameters parameters(figure_data.run().record(), figure_data.overall().selection());
  std::vector<std::string> keys;
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = request.x->find(',', start);
    keys.push_back(parameters.key_named(trimmed(std::string_view(*request.x).substr(start, end - start)),
                                        {std::string(bucket_key)}));
  }
  return keys;
}

/// A point's x is a number, a text, or null for a variant that has no such parameter.
Json sweep_points(const SweepValues& values, std::span<const Family> families, bool by_bucket) {
  Json points = Json::array();
  for (const Family& family : families) {
    for (const store::Scope& scope : values.scopes()) {
      if (by_bucket && !scope.bucket) continue;
      for (const auto& [value, slot] : family.members) {
        const double* number = std::get_if<double>(&value);
        const Json x = by_bucket            ? or_null(scope.bucket)
                       : family.key.empty() ? Json()
                       : number != nullptr  ? Json(*number)
                                            : Json(printable(to_text(value)));
        if (Json point = values.point(scope, slot, x); !point.is_null()) points.push_back(std::move(point));
      }
    }
  }
  return points;
}

/// What the variants' ratios are to.
struct Rivals {
  std::string name;
  SweepValues::RivalSlots slots;
};

Rivals rivals_of(const FigureData& figure_data, std::span<const Family> families,
                 const std::optional<std::string>& against) {
  const std::size_t count = figure_data.aggregates().size();
  if (!against) {
    const auto& baseline =
        figure_data.run().record().variants[figure_data.aggregates()[figure_data.baseline_slot()].variant];
    return {figure_name(baseline.name, baseline.naming.is_math),
            SweepValues::RivalSlots(count, figure_data.baseline_slot())};
  }
  std::vector<std::string> names;
  for (const Family& family : families) names.push_back(family.name);
  const std::vector<std::uint32_t> named = indexes_in(names, *against, "family");
  if (named.size() > 1) throw InputError("--against takes one family, as the figure's legend names it");
  const Family& rival = families[named.front()];
  Rivals rivals{figure_name(rival.name, rival.is_math), SweepValues::RivalSlots(count)};
  for (const Family& family : families) {
    for (const auto& [value, slot] : family.members) {
      if (rival.key.empty()) {
        rivals.slots[slot] = rival.slot;
      } else if (!family.key.empty() && rival.members.contains(value)) {
        rivals.slots[slot] = rival.members.at(value);
      }
    }
  }
  if (!rival.key.empty()) rivals.name += " at the same " + printable(rival.key);
  return rivals;
}

std::string sweep_caption(const SweepMeasure& measure, const SweepValues& values, const Json& points,
                          bool by_bucket) {
  std::string lines =
      by_bucket ? "A line for each variant." : "A line joins variants that differ only in this parameter.";
  if (std::ranges::any_of(points, [](const Json& point) { return point["x"].is_null(); }))
    lines += " A dashed one is a variant that does not set it.";
  if (!measure.is_estimated()) return lines + " This measure has no interval.";
  return fmt::format("{} {} are over the same queries, with 95% intervals: Student's t over {}.", lines,
                     measure.is_ratio() ? "Geometric means of the ratios above 0" : "Means",
                     values.maps() < 2 ? "the queries, which holds for this one map only"
                     : by_bucket       ? "the maps that have the bucket, or over its queries if one map does"
                                       : "the " + counted(values.maps(), "map"));
}

}  // namespace

Figure sweep_chart(const FigureData& figure_data, const FigureRequest& request, const Registry& registry) {
  const std::vector<std::string> keys = sweep_keys(figure_data, request, registry);
  const bool by_bucket = keys.empty();
  const std::string across = by_bucket ? std::string(bucket_key) : keys.front();
  const SweepMeasure measure(
      figure_data,
      request.y.value_or(request.metric.value_or(request.against ? "expanded-ratio" : "expanded")));
  if (request.against && !measure.is_ratio())
    throw InputError("--against is for a ratio; give --y NAME-ratio or --y speed-up");
  if (const std::optional<core::MetricId> metric = measure.metric(); metric && !measure.is_ratio())
    check_has_one_unit(figure_data, *metric);
  const std::vector<Family> families = families_over(keys, figure_data, registry);
  const Rivals rivals = rivals_of(figure_data, families, request.against);
  const SweepValues values(figure_data, measure, rivals.slots, by_bucket);
  const Json points = sweep_points(values, families, by_bucket);
  if (std::ranges::all_of(points, [](const Json& point) { return point["x"].is_null(); })) {
    throw NothingToDraw(fmt::format("no passing row has both {} and {}", across, measure.key()));
  }
  return {.name = fmt::format("sweep-{}-by-{}", file_name_part(measure.key()), file_name_part(across)),
          .title = fmt::format("{} against {}", measure.title(), printable(across)),
          .caption = sweep_caption(measure, values, points, by_bucket),
          .wide = families.size() > 12,
          .data = text_of({{"metric", measure.axis(rivals.name)},
                           {"across", printable(across)},
                           {"families", families_json(families)},
                           {"series", points}},
                          -1),
          .metric = measure.metric()};
}

}  // namespace starbench::views
