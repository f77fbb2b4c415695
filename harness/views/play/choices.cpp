#include "harness/views/play/choices.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/input/formats/generators.hpp"
#include "harness/input/suite/flag_suite.hpp"
#include "harness/input/suite/variants.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/text.hpp"
#include "harness/views/play/map_query.hpp"
#include "harness/views/play/opening.hpp"
#include "harness/views/replay/query_data.hpp"

namespace starbench::views {
namespace {

constexpr std::size_t longest_choice = 1000;

core::PlannedVariant variant_of_options(const nlohmann::json& options, const Registry& registry) {
  std::vector<std::string> allowed{"expect"};
  for (const Option& option : registry.options()) allowed.push_back(option.key);
  const Yaml suite = suite_of_choices(options, allowed, registry);
  std::vector<core::PlannedVariant> variants =
      input::read_variants(Fields(suite).at("variants"), input::InputFiles(""), registry);
  if (variants.size() > 1) throw InputError("a panel shows one search, so give each option one value");
  return std::move(variants.front());
}

Json option_json(const Option& option, const Registry& registry) {
  constexpr std::array kinds{"name", "number", "integer", "flag", "formula"};
  Json choices = Json::array();
  for (const About& about : registry.choices(option.key)) {
    Json defaults = Json::object();
    for (const Option& own : about.options) defaults[own.key] = own.fallback ? to_text(*own.fallback) : "";
    if (option.key == "algorithm" &&
        registry.applicable({{"algorithm", about.name}, {"smooth", true}}).has("smooth"))
      defaults["smooth"] = "";
    choices.push_back({{"name", about.name}, {"description", about.description}, {"options", defaults}});
  }
  return {{"description", option.description},
          {"kind", kinds.at(static_cast<std::size_t>(option.kind))},
          {"choices", std::move(choices)}};
}

Json suite_variant_json(const core::PlannedVariant& variant) {
  Json options = Json::object();
  for (const auto& [key, value] : variant.settings.values()) options[key] = to_text(value);
  if (variant.expect) options["expect"] = guarantee_text(*variant.expect);
  return {{"name", printable(variant.name)}, {"options", variant.outside ? Json() : options}};
}

}  // namespace

const std::vector<std::string>& rule_keys() {
  static const std::vector<std::string> keys{"moves", "costs", "step_cost"};
  return keys;
}

Yaml suite_of_choices(const nlohmann::json& choices, const std::vector<std::string>& allowed,
                      const Registry& registry) {
  input::FlagValues flags;
  for (const auto& [key, value] : choices.get_ref<const nlohmann::json::object_t&>()) {
    if (std::ranges::count(allowed, key) == 0)
      throw InputError(fmt::format("{} is not among the page's choices", excerpt(key)));
    const auto& text = value.get_ref<const std::string&>();
    if (text.size() > longest_choice)
      throw InputError(fmt::format("{} may have at most {} characters", key, with_commas(longest_choice)));
    flags[key] = text;
  }
  return input::suite_of_flags(input::flag_entry("grid", Yaml()), std::move(flags), registry);
}

std::vector<core::PlannedVariant> read_chosen_variants(const nlohmann::json& list,
                                                       const core::Experiment& suite,
                                                       const Registry& registry) {
  if (!list.is_array() || list.empty() || list.size() > most_variants_to_play)
    throw InputError(fmt::format("choose from 1 to {} variants", most_variants_to_play));
  std::vector<core::PlannedVariant> variants;
  for (const nlohmann::json& choice : list) {
    core::PlannedVariant variant =
        choice.contains("suite")
            ? suite.variants[index_below(choice["suite"], suite.variants.size(), "the variant")]
            : variant_of_options(choice.at("options"), registry);
    const std::string name = variant.name;
    for (int n = 2; std::ranges::count(variants, variant.name, &core::PlannedVariant::name) > 0; ++n)
      variant.name = fmt::format("{}-{}", name, n);
    variants.push_back(std::move(variant));
  }
  return variants;
}

Json rules_json(const core::Geometry& geometry) {
  Json rules = Json::object();
  for (const auto& [key, value] : geometry.suite_keys()) {
    if (std::ranges::count(rule_keys(), key) > 0) rules[key] = value;
  }
  return rules;
}

Json catalogue_json(const core::Experiment& suite, const Registry& registry) {
  Json catalogue{
      {"most_nodes", most_nodes_to_play}, {"variants", Json::array()}, {"instances", Json::array()}};
  for (const Option& option : registry.options())
    catalogue["options"][option.key] = option_json(option, registry);
  for (const Moves moves : spaces::all_moves()) catalogue["moves"].push_back(name_of(moves));
  for (const input::Generator& generator : input::generators()) catalogue["kinds"].push_back(generator.kind);
  for (std::size_t i = 0; i < most_variants_to_play; ++i) catalogue["looks"].push_back(look_json(i));
  for (const core::PlannedVariant& variant : suite.variants)
    catalogue["variants"].push_back(suite_variant_json(variant));
  for (const core::Instance& instance : suite.instances) {
    catalogue["instances"].push_back({{"group", printable(instance.group)},
                                      {"name", printable(instance.map_name)},
                                      {"queries", instance.queries.size()},
                                      {"opens_on", opening_query(instance)}});
  }
  return catalogue;
}

}  // namespace starbench::views
