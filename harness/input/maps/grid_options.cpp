#include "harness/input/maps/grid_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/spaces/catalogue.hpp"
#include "harness/support/parsing/lines.hpp"

namespace starbench::input {
namespace {

template <class Values>
auto read_rule(const Yaml& value, const Values& known) {
  std::vector<std::string_view> names;
  for (const auto rule : known) {
    if (value.is(name_of(rule))) return rule;
    names.push_back(name_of(rule));
  }
  value.fail_expecting(
      fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back()));
}

void read_costs(const Yaml& value, Rules& rules) {
  rules = {.moves = rules.moves, .step_cost = rules.step_cost};
  if (value.is("octile")) return;
  const std::span<const Yaml> costs =
      value.tuple(2, "octile, or a straight and a diagonal cost such as [10, 14]");
  rules.straight = costs[0].number(0.001, 1e6);
  rules.diagonal = costs[1].number();
  if (rules.diagonal < rules.straight || rules.diagonal > 2 * rules.straight) {
    value.fail(fmt::format("the diagonal cost must be 1 to 2 times the straight cost, so from {} to {}",
                           rules.straight, 2 * rules.straight));
  }
}

bool is_letter_key(const Yaml& key) {
  const std::string& text = key.text();
  return text.size() == 1 && text[0] > ' ' && text[0] <= '~';
}

bool is_number_key(const Yaml& key) { return key.is("other") || number_in<double>(key.text()); }

/// Nothing for `blocked`.
std::optional<double> read_meaning(const Yaml& key, const Yaml& meaning) {
  if (meaning.kind() == Yaml::Kind::null && number_in<double>(key.text())) {
    key.fail(
        fmt::format("{} has no multiplier; write decimals with a point, as in 1.5", excerpt(key.text())));
  }
  if (meaning.is("blocked")) return std::nullopt;
  if (meaning.kind() != Yaml::Kind::text || !number_in<double>(meaning.text()))
    meaning.fail_expecting("blocked, or a cost multiplier such as 1.5");
  return meaning.number(Grid::min_multiplier, Grid::max_multiplier);
}

void read_terrain(const Yaml& value, GridOptions& options) {
  options.terrain.clear();
  for (const auto& [key, meaning] : value.entries()) {
    if (!is_letter_key(key) && !is_number_key(key)) {
      key.fail(fmt::format("a terrain key must be one ASCII letter of the map, a number or 'other', not {}",
                           excerpt(key.text())));
    }
    const std::optional<double> multiplier = read_meaning(key, meaning);
    if (is_letter_key(key)) options.terrain[key.text()[0]] = multiplier;
    if (key.is("other")) {
      options.numbers.other = multiplier.value_or(0);
    } else if (is_number_key(key) &&
               !options.numbers.listed.emplace(key.number(), multiplier.value_or(0)).second) {
      key.fail(fmt::format("the number {} has two meanings; keep one of them", key.number()));
    }
  }
}

std::vector<std::string> read_measures(const Yaml& value) {
  const std::vector<std::string_view> measures = core::path_metrics();
  const std::vector<std::string> known(measures.begin(), measures.end());
  std::vector<std::string> asked;
  for (const Yaml& name : value.kind() == Yaml::Kind::list ? value.list() : value.one_or_more())
    asked.push_back(known[name.choice(known)]);
  return asked;
}

}  // namespace

GridOptions GridOptions::overridden_by(const Fields& fields) const {
  GridOptions options = *this;
  if (const Yaml* moves = fields.find("moves")) options.rules.moves = read_rule(*moves, spaces::all_moves());
  if (const Yaml* rule = fields.find("step_cost")) options.rules.step_cost = read_rule(*rule, step_costs);
  if (const Yaml* costs = fields.find("costs")) read_costs(*costs, options.rules);
  const Yaml* meanings = fields.find("terrain");
  const Yaml* cells = fields.find("cells");
  if (meanings != nullptr || cells != nullptr) options.numbers = {};
  if (meanings != nullptr) read_terrain(*meanings, options);
  if (cells != nullptr)
    options.numbers.cells = static_cast<NumberMeanings::Cells>(cells->choice({"walls", "weights"}));
  if (const Yaml* measures = fields.find("measure")) options.measure_options.asked = read_measures(*measures);
  return options;
}

std::shared_ptr<const core::Space> GridOptions::space_on(GridSize size, std::vector<std::uint8_t> cells,
                                                         std::vector<double> multipliers) const {
  return space_on(Grid(size.width, size.height, std::move(cells), rules, std::move(multipliers)));
}

std::shared_ptr<const core::Space> GridOptions::space_on(Grid grid, core::OccupiedCells occupied) const {
  return spaces::space_of(std::move(grid), measure_options, std::move(occupied));
}

std::string GridOptions::key() const {
  std::string key = fmt::format("{} {} {} {}", name_of(rules.moves), name_of(rules.step_cost), rules.straight,
                                rules.diagonal);
  for (const auto& [letter, multiplier] : terrain)
    key += fmt::format(" {}{}", letter, multiplier.value_or(0));
  for (const auto& [number, multiplier] : numbers.listed) key += fmt::format(" {}={}", number, multiplier);
  return key + fmt::format(" {} {} {}", fmt::join(measure_options.measures(), ","),
                           numbers.other.value_or(-1), numbers.cells ? static_cast<int>(*numbers.cells) : -1);
}

void require_letter_keys(const Yaml& terrain) {
  for (const auto& [key, meaning] : terrain.entries()) {
    if (!is_letter_key(key))
      key.fail(fmt::format("a terrain key must be one ASCII letter of the map, not {}", excerpt(key.text())));
  }
}

void require_number_keys(const Yaml& terrain) {
  for (const auto& [key, meaning] : terrain.entries()) {
    if (!is_number_key(key)) {
      key.fail(fmt::format("this is a grid of numbers, so a terrain key must be a number or 'other', not {}",
                           excerpt(key.text())));
    }
  }
}

}  // namespace starbench::input
