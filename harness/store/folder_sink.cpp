#include "harness/store/folder_sink.hpp"

#include <algorithm>
#include <set>

#include "harness/core/judging/changing_map.hpp"
#include "harness/store/row_format.hpp"

namespace starbench::store {

FolderSink::FolderSink(const core::Experiment& experiment, const core::Workload& whole, ResultsWriter& writer)
    : experiment_(experiment),
      writer_(writer),
      workload_(core::without_first(experiment, whole, writer.queries_written())),
      queries_to_drop_(writer.queries_written() + core::query_count(workload_) - core::query_count(whole)) {
  // The rest of the folder's room is for the maps of failing rows.
  constexpr std::size_t most_shown = 12;
  for (const core::Instance& instance : experiment.instances) {
    if (shown_.size() < most_shown && std::ranges::any_of(instance.queries, &core::PlannedQuery::is_searched))
      shown_.try_emplace(instance.group, &instance);
  }
}

void FolderSink::keep_maps(const core::Instance& instance, const core::FinishedBlock& block) const {
  const auto shown = shown_.find(instance.group);
  const bool is_shown = shown != shown_.end() && shown->second == &instance;
  if (!instance.history) {
    if (is_shown || !std::ranges::all_of(block.rows, &core::Row::ok))
      writer_.maps().keep(instance.content_hash, *block.map);
    return;
  }
  // A map that changes is kept as it was at each variant's first failure of each kind.
  std::set<std::pair<std::uint32_t, core::Status>> kinds;
  // To show the variants at work, it is also kept at a long query by which it has changed for a while.
  const auto later = std::span(block.rows).subspan(block.rows.size() / 2);
  const auto longest = std::ranges::max_element(later, {}, &core::Row::optimal_cost);
  for (const core::Row& row : block.rows) {
    if ((is_shown && block.slice.first == 0 && &row == &*longest) ||
        (!row.ok && kinds.emplace(row.variant, row.status).second))
      writer_.maps().keep(row.map_state, core::map_at(instance, *block.map, row.query));
  }
}

void FolderSink::add(const core::FinishedBlock& block) {
  const core::Instance& instance = experiment_.instances[block.slice.instance];
  keep_maps(instance, block);
  writer_.add_preparation(instance.map_hash, block.preparations);

  const auto rows =
      std::span(block.rows).subspan(std::exchange(queries_to_drop_, 0) * experiment_.variants.size());
  const RowFormat format(experiment_, block.slice.instance);
  lines_.clear();
  for (const core::Row& row : rows) format.append(row, lines_);
  writer_.add_rows(rows, lines_);
  writer_.flush();
}

}  // namespace starbench::store
