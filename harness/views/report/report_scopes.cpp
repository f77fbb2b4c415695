#include "harness/views/report/report_scopes.hpp"

#include <map>

#include "harness/support/packing.hpp"
#include "harness/support/text.hpp"
#include "harness/views/figures/figures.hpp"

namespace starbench::views {
namespace {

/// Each variant's values on the same few queries, so that the page can set any two against each other.
Json query_sample(const FigureData& figure_data, core::MetricId metric) {
  constexpr double most_queries = 600;
  Json by_variant(figure_data.aggregates().size(), Json::array());
  Random random(1);
  for (std::size_t query = 0; query < figure_data.queries().size(); ++query) {
    if (!random.chance(most_queries / static_cast<double>(figure_data.queries().size()))) continue;
    for (std::size_t slot = 0; slot < by_variant.size(); ++slot)
      by_variant[slot].push_back(figure_data.values(slot, metric)[query]);
  }
  return {{"is_whole", by_variant.front().size() == figure_data.queries().size()},
          {"values", std::move(by_variant)}};
}

/// For each of the page's metrics, its `figures` and any `sample`.
std::string packed_figures(const FigureData& figure_data, const std::vector<core::MetricId>& metrics,
                           const Registry& registry) {
  Json all = Json::array();
  for (const core::MetricId metric : metrics) {
    Json figures = Json::array();
    for (const std::string kind :
         {"distribution", "changes", "length", "sweep", "pareto", "heatmap", "cactus"}) {
      if (kind == "cactus" && metric != core::time_metric) continue;
      if (kind == "changes" && metric != core::total_metric) continue;
      const std::optional<Figure> figure = figure_if_any(figure_data, kind, metric, registry);
      if (!figure) continue;
      figures.push_back({{"kind", kind},
                         {"title", figure->title},
                         {"caption", printable(figure->caption)},
                         {"data", Json::parse(figure->data)}});
    }
    const bool is_compared = !comparison_keys(figure_data.overall(), metric).is_null();
    all.push_back({{"figures", std::move(figures)},
                   {"sample", is_compared ? query_sample(figure_data, metric) : Json()}});
  }
  return packed_bytes(text_of(all, -1));
}

/// The figures of scopes, within a budget of time and bytes. Scopes of the same instances share theirs.
class ScopeFigures {
 public:
  ScopeFigures(const FigureData& whole, const Registry& registry)
      : whole_(whole), metrics_(page_metrics(whole)), registry_(registry) {}

  /// Their index in `packed`, or null. `level` is the breakdown that `part` was cut from.
  Json add(const store::Breakdown& level, store::Breakdown part) {
    constexpr std::size_t most_lines = 800;
    constexpr std::size_t most_bytes = 1'200'000;
    const std::set<std::uint32_t> instances = part.scopes().front().instances;
    if (const auto known = indexes_.find(instances); known != indexes_.end()) return known->second;
    if (packed_.empty()) {
      packed_.push_back(packed_figures(whole_, metrics_, registry_));
    } else if (bytes_ < most_bytes && level.scopes().size() * whole_.aggregates().size() <= most_lines) {
      packed_.push_back(packed_figures(FigureData(whole_, std::move(part)), metrics_, registry_));
    } else {
      return nullptr;
    }
    bytes_ += packed_.back().size();
    return indexes_[instances] = packed_.size() - 1;
  }

  const std::vector<std::string>& packed() const { return packed_; }

 private:
  const FigureData& whole_;
  std::vector<core::MetricId> metrics_;
  const Registry& registry_;
  std::map<std::set<std::uint32_t>, std::size_t> indexes_;
  std::vector<std::string> packed_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<core::MetricId> page_metrics(const FigureData& figure_data) {
  std::vector<core::MetricId> metrics{core::time_metric, core::expanded_metric};
  for (const core::MetricId id : figure_data.overall().variants_metrics()) {
    if (figure_data.keeps(id)) metrics.push_back(id);
  }
  std::stable_partition(metrics.begin(), metrics.end(),
                        [&](core::MetricId id) { return id == figure_data.overall().ranking_time(); });
  return metrics;
}

Json scopes_json(const ReportStatistics& statistics, const ReportTables& tables, const Registry& registry) {
  ScopeFigures figures(statistics.figure_data(), registry);
  Json scopes = Json::array();
  Json notes = Json::array();
  for (const store::Breakdown* level : statistics.levels()) {
    for (std::size_t index = 0; index < level->scopes().size(); ++index) {
      const store::Scope& scope = level->scopes()[index];
      store::Breakdown part = level->part(index);
      Json& own_notes = notes.emplace_back(Json::array());
      for (const std::string& note : tables.notes(part)) own_notes.push_back(printable(note));
      scopes.push_back({{"level", static_cast<int>(level->by())},
                        {"slice", index},
                        {"group", printable(scope.group)},
                        {"map", printable(scope.map)},
                        {"figures", figures.add(*level, std::move(part))}});
    }
  }
  return {{"scopes", std::move(scopes)},
          {"notes", packed_bytes(text_of(notes, -1))},
          {"figures", figures.packed()}};
}

}  // namespace starbench::views
