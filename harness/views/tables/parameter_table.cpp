#include <algorithm>

#include "harness/views/tables/columns.hpp"
#include "harness/views/tables/parameters.hpp"

namespace starbench::views {

Table by_parameter(Table table, const Parameters& parameters, const std::string& key) {
  // Values in their order, then defaults that differ by map, then variants that lack the key.
  using Rank = std::pair<int, OptionValue>;
  std::map<Rank, std::vector<Table::Line>> scopes;
  bool are_numbers = true;
  for (std::size_t slot = 0; slot < table.lines.size(); ++slot) {
    const auto found = parameters.of(slot).find(key);
    Rank rank{2, {}};
    Table::Cell cell = no_value;
    if (found != parameters.of(slot).end()) {
      const Parameters::Value& value = found->second;
      rank = {value ? 0 : 1, value.value_or(OptionValue())};
      cell = {value ? to_text(*value) : "by map"};
      if (const double* number = std::get_if<double>(&rank.second)) cell.values = {*number};
      are_numbers = are_numbers && !cell.values.empty();
    }
    Table::Line& line = scopes[rank].emplace_back(std::move(table.lines[slot]));
    line.opens_scope = scopes[rank].size() == 1;
    line.cells.insert(line.cells.begin(), std::move(cell));
  }
  table.lines.clear();
  for (auto& [rank, lines] : scopes) std::ranges::move(lines, std::back_inserter(table.lines));

  std::vector<std::string> taken;
  for (const Table::Column& column : table.columns) {
    taken.push_back(column.key);
    taken.insert(taken.end(), column.fields.begin(), column.fields.end());
  }
  const std::string name = parameter_column(key, taken);
  table.columns.insert(table.columns.begin(),
                       {.key = name,
                        .heading = key,
                        .fields = are_numbers ? std::vector{name} : std::vector<std::string>(),
                        .names_scope = true});
  return table;
}

}  // namespace starbench::views
