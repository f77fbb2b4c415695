#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/views/figures/figure_data.hpp"

namespace starbench::views {

/// A figure's numbers, ready to be drawn.
struct Figure {
  /// One of `figure_names`, or a kind with `-metric-` and a metric's name. Safe as a file's name.
  std::string name;
  std::string title;
  std::string caption;
  /// It spans both of a paper's columns.
  bool wide = false;
  /// A JSON object for scripts/figures.
  std::string data;
  /// Drawn under it, since a figure travels without its caption.
  std::string footnote;
  /// Variants whose times are round trips are then labelled so.
  bool shows_time = false;
  /// The one that a sweep draws.
  std::optional<core::MetricId> metric;
};

/// Thrown, with the reason, when a run has nothing for a figure to show.
struct NothingToDraw : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws NothingToDraw for distances that are in metres on some maps and in cells on others.
void check_has_one_unit(const FigureData& figure_data, core::MetricId metric);

struct FigureRequest {
  /// One of `figure_kinds()`. Without it, every figure that says something about the run.
  std::optional<std::string> kind;
  /// In place of the expansions and the time, as FigureData was given it.
  std::optional<std::string> metric;
  /// The query for the map figure.
  std::optional<std::string> map;
  std::optional<std::int64_t> query;
  /// A map that the results folder lacks is not to be read again, even for that query.
  bool kept_maps_only = false;
  /// The axes of the sweep figure: options, params or `bucket`, and a column of a table.
  std::optional<std::string> x;
  std::optional<std::string> y;
  /// The family that its ratios are to, value by value, in place of the baseline.
  std::optional<std::string> against;
};

std::vector<std::string> figure_kinds();

/// Throws InputError if a kind was asked for and the run cannot fill it.
std::vector<Figure> make_figures(const FigureData& figure_data, const FigureRequest& request,
                                 const Registry& registry);

/// One kind of figure of one metric, unless it would say nothing about the run.
std::optional<Figure> figure_if_any(const FigureData& figure_data, const std::string& kind,
                                    core::MetricId metric, const Registry& registry);

struct FigureOutput {
  std::filesystem::path folder;
  std::vector<std::string> formats;
  /// Of a paper's column.
  double inches = 3.3;
};

inline constexpr std::string_view matplotlib_advice =
    "figures need matplotlib: install python3-matplotlib (apt) or matplotlib (pip, conda), or name a Python "
    "that has it in STARBENCH_PYTHON";

/// A variant, as a figure's legend has it.
struct FigureVariant {
  std::string name;
  /// Its index in its suite, which gives it its style.
  std::size_t index = 0;
  // Counts of its rows, as in Tally.
  std::uint64_t failed = 0;
  std::uint64_t not_run = 0;
  std::uint64_t skipped = 0;
  std::uint64_t untimed = 0;
  std::uint64_t disbelieved = 0;
  bool is_math = false;
};

/// Writes NAME.FORMAT for each figure and format. Returns false if no Python has matplotlib.
bool draw_figures(const std::vector<Figure>& figures, std::span<const FigureVariant> variants,
                  const std::string& warning, const FigureOutput& output);
bool draw_figures(const std::vector<Figure>& figures, const FigureData& figure_data,
                  const FigureOutput& output);

}  // namespace starbench::views
