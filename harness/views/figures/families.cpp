#include "harness/views/figures/families.hpp"

#include <algorithm>

#include "harness/support/mathematics.hpp"
#include "harness/support/patterns.hpp"
#include "harness/support/text.hpp"
#include "harness/views/pages/variant_style.hpp"

namespace starbench::views {
namespace {

using VariantRecord = store::RunRecord::VariantRecord;

Settings parameters_besides(const VariantRecord& variant, const std::string& key) {
  Settings rest;
  for (const auto& [other, value] : variant.parameters().values()) {
    if (other != key) rest.set(other, value);
  }
  return rest;
}

bool are_kin(const VariantRecord& one, const VariantRecord& other, const std::string& key) {
  const auto names_sweep = [&key](const VariantRecord& variant) {
    return variant.naming.pattern.find(placeholder(key)) != std::string::npos;
  };
  const bool are_named_apart =
      names_sweep(one) && names_sweep(other) && one.naming.pattern != other.naming.pattern;
  return !are_named_apart && one.written_command == other.written_command &&
         parameters_besides(one, key) == parameters_besides(other, key);
}

/// After the first of its members that has a name for the whole sweep.
void name_family(Family& family, const FigureData& figure_data, const Registry& registry) {
  const auto variant_at = [&](std::size_t slot) -> const VariantRecord& {
    return figure_data.run().record().variants[figure_data.aggregates()[slot].variant];
  };
  const VariantRecord& first = variant_at(family.slot);
  family.name = first.name;
  family.is_math = first.naming.is_math;
  if (family.key.empty()) return;
  for (const auto& [value, slot] : family.members) {
    const VariantRecord& variant = variant_at(slot);
    const std::string pattern = without_placeholder(variant.naming.pattern, family.key);
    if (pattern == variant.naming.pattern || pattern.empty()) continue;
    family.name = filled(pattern, variant.parameters());
    family.is_math = variant.naming.is_math;
    return;
  }
  if (family.members.size() == 1 || !first.command.empty()) return;
  const std::string name = registry.name_of(parameters_besides(first, family.key));
  family.name = name.empty() ? "each " + family.key : name;
  family.is_math = false;
}

}  // namespace

std::vector<Family> families_over(std::span<const std::string> keys, const FigureData& figure_data,
                                  const Registry& registry) {
  const store::RunRecord& record = figure_data.run().record();
  const Selection& selection = figure_data.overall().selection();
  const Parameters parameters(record, selection);
  std::vector<Family> families;
  for (std::size_t slot = 0; slot < selection.variants.size(); ++slot) {
    const Parameters::Values& values = parameters.of(slot);
    const auto key = std::ranges::find_if(
        keys, [&](const std::string& one) { return values.contains(one) && values.at(one).has_value(); });
    if (key == keys.end()) {
      families.push_back({.members = {{OptionValue(), slot}}, .slot = slot});
      continue;
    }
    const OptionValue value = values.at(*key).value_or(OptionValue());
    auto family = std::ranges::find_if(families, [&](const Family& other) {
      return other.key == *key && !other.members.contains(value) &&
             are_kin(record.variants[selection.variants[other.slot]],
                     record.variants[selection.variants[slot]], *key);
    });
    if (family == families.end()) family = families.insert(families.end(), {.key = *key, .slot = slot});
    family->members[value] = slot;
  }
  const bool has_sweep =
      std::ranges::any_of(families, [](const Family& one) { return one.members.size() > 1; });
  for (Family& family : families) {
    // Such as `jps` beside a sweep of weights: it is a baseline, and its default is no point of the sweep.
    const bool only_has_a_default =
        family.members.size() == 1 &&
        !record.variants[selection.variants[family.slot]].parameters().has(family.key);
    if (has_sweep && only_has_a_default)
      family = {.members = {{OptionValue(), family.slot}}, .slot = family.slot};
    name_family(family, figure_data, registry);
  }
  return families;
}

std::vector<std::string> swept_parameters(const FigureData& figure_data, const Registry& registry) {
  std::multimap<std::size_t, std::string, std::greater<>> by_size;
  for (const std::string& key :
       Parameters(figure_data.run().record(), figure_data.overall().selection()).keys()) {
    std::size_t largest = 0;
    for (const Family& family : families_over({&key, 1}, figure_data, registry)) {
      if (std::holds_alternative<double>(family.members.begin()->first))
        largest = std::max(largest, family.members.size());
    }
    if (largest > 1) by_size.emplace(largest, key);
  }
  std::vector<std::string> keys;
  for (const auto& entry : by_size) keys.push_back(entry.second);
  return keys;
}

// Users' text cannot hold these marks, since `printable` escapes them.
std::string figure_name(std::string_view name, bool is_math) {
  return is_math ? set_mathematics(name, printable, "\x01", "\x02") : printable(name);
}

Json families_json(std::span<const Family> families) {
  Json all = Json::array();
  for (const Family& family : families) {
    Json slots = Json::array();
    for (const auto& member : family.members) slots.push_back(member.second);
    const VariantStyle style = style_of(all.size());
    all.push_back({{"name", figure_name(family.name, family.is_math)},
                   {"variants", std::move(slots)},
                   {"colour", style.colour},
                   {"marker", style.marker},
                   {"glyph", style.glyph},
                   {"plain_name", printable(family.name)}});
  }
  return all;
}

}  // namespace starbench::views
