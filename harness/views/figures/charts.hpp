#pragma once

#include "harness/views/figures/figures.hpp"

// Each reduces the data to a figure of bounded size, which the caller names, or throws NothingToDraw.

namespace starbench::views {

/// As many as there are colours. More curves than this are split over panels, which takes both columns.
inline constexpr std::size_t curves_in_a_panel = 8;

Figure length_chart(const FigureData& figure_data, core::MetricId metric);
Figure distribution_chart(const FigureData& figure_data, core::MetricId metric);
Figure scatter_chart(const FigureData& figure_data, core::MetricId metric);
Figure cactus_chart(const FigureData& figure_data);
Figure speedup_chart(const FigureData& figure_data);

/// In changes_chart.cpp.
Figure changes_chart(const FigureData& figure_data);

/// In pareto_chart.cpp. Unless it `was_asked_for`, it needs variants whose paths differ in cost.
Figure pareto_chart(const FigureData& figure_data, core::MetricId metric, const Registry& registry,
                    bool was_asked_for);

/// In sweep_chart.cpp. It names the figure itself, and throws InputError for an axis that the run lacks.
Figure sweep_chart(const FigureData& figure_data, const FigureRequest& request, const Registry& registry);

/// In heat_map.cpp. It leaves out sweeps of fewer than `least_side` heuristics or tie-breakers.
Figure heat_map(const FigureData& figure_data, core::MetricId metric, const Registry& registry,
                std::size_t least_side);

}  // namespace starbench::views
