#pragma once

#include <array>

#include "harness/store/statistics/summary.hpp"
#include "harness/views/figures/figure_data.hpp"
#include "harness/views/report/failure_gallery.hpp"

namespace starbench::views {

/// All that a report takes from the rows, which it reads once. The run must outlive it.
class ReportStatistics {
 public:
  /// Without a `baseline`, it is the first variant that passed any query.
  ReportStatistics(const store::StoredRun& run, std::optional<std::uint32_t> baseline);

  const store::StoredRun& run() const { return figure_data_.run(); }
  const store::Summary& summary() const { return summary_; }
  const FigureData& figure_data() const { return figure_data_; }
  const FailureGallery& gallery() const { return gallery_; }
  /// By variant, by group and by map. The page numbers their scopes in this order.
  std::array<const store::Breakdown*, 3> levels() const {
    return {&summary_.whole, &summary_.by_group, &by_map_};
  }

  /// Those that can be chosen, with the page's own first.
  const std::vector<std::uint32_t>& baselines() const { return baselines_; }
  /// Gives every level its ratios to one of them.
  void compare_with(std::uint32_t baseline);

 private:
  store::Summary read_rows();

  FigureData figure_data_;
  store::Breakdown by_map_;
  store::AllPairs pairs_;
  FailureGallery gallery_;
  store::Summary summary_;
  std::vector<std::uint32_t> baselines_;
};

}  // namespace starbench::views
