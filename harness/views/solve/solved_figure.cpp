#include "harness/views/solve/solved_figure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/store/drawn_outputs.hpp"
#include "harness/support/files.hpp"
#include "harness/support/programs.hpp"
#include "harness/support/text.hpp"
#include "harness/views/figures/map_figure.hpp"

namespace starbench::views {

std::string figure_format_of(const std::filesystem::path& file) {
  const std::string ending = lower_case(file.extension().string());
  for (const std::string_view format : store::figure_formats) {
    if (ending == fmt::format(".{}", format)) return std::string(format);
  }
  throw InputError({file.string()}, fmt::format("a figure's name must end in one of .{}",
                                                fmt::join(store::figure_formats, ", .")));
}

std::string solved_figure(const SolvedQuery& solved, const std::string& format) {
  std::vector<FigureVariant> variants;
  std::vector<DrawnSearch> searches;
  for (const SolvedVariant& variant : solved.variants) {
    variants.push_back({.name = variant.name,
                        .index = variant.row.variant,
                        .failed = variant.row.ok ? 0U : 1U,
                        .is_math = variant.naming.is_math});
    if (is_unasked(variant.row.status)) continue;
    DrawnSearch search{.slot = variants.size() - 1,
                       .expanded = variant.row.measured(core::expanded_metric),
                       .path = variant.row.path.value_or(core::Path())};
    for (const Trace::Expansion& expansion : variant.trace.expansions) search.order.push_back(expansion.node);
    searches.push_back(std::move(search));
  }
  if (searches.empty()) throw InputError("there is no figure to draw, since no variant was asked");

  const Figure figure = map_figure(solved.space(), solved.query.ends, searches, solved.instance->map_name);
  const ScratchFolder scratch;
  if (!draw_figures({figure}, variants, "", {.folder = scratch.path(), .formats = {format}}))
    throw InputError(std::string(matplotlib_advice));
  return read_file(scratch.path() / (figure.name + '.' + format));
}

}  // namespace starbench::views
