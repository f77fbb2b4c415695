#include "harness/input/suite/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/input/suite/outside_variant.hpp"
#include "harness/input/suite/params.hpp"
#include "harness/input/suite/variant_names.hpp"
#include "harness/planners/built_in.hpp"
#include "harness/support/parsing/limits.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/patterns.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

[[noreturn]] void fail_too_many(const Yaml& entry) {
  entry.fail(
      fmt::format("this sweeps past the limit of {} variants; use shorter lists", with_commas(max_variants)));
}

Guarantee read_guarantee(const Yaml& written, const Settings& parameters) {
  const bool is_text = written.kind() == Yaml::Kind::text || is_bare_placeholder(written);
  const Yaml value =
      is_text ? Yaml::of_text_at("expect", filled(pattern_text(written), parameters), written.where())
              : written;
  if (value.is("optimal")) return Guarantee::optimal();
  if (value.is("valid")) return Guarantee::valid();
  std::string_view text = value.kind() == Yaml::Kind::text ? std::string_view(value.text()) : "";
  if (text.ends_with('x')) text.remove_suffix(1);
  const std::optional<double> factor = number_in<double>(text);
  if (!factor || *factor < 1) value.fail_expecting("optimal, valid, or a factor of at least 1 such as 1.5");
  return Guarantee::within(*factor);
}

std::string read_formula(const Option& option, const Yaml& value) {
  if (value.kind() != Yaml::Kind::text) value.fail_expecting("a formula, in quotes");
  try {
    if (option.check) option.check(value.text());
  } catch (const Refusal& error) {
    value.fail(printable(error.what()));
  }
  return value.text();
}

OptionValue read_option(const Option& option, const Yaml& value, const Registry& registry) {
  if (option.kind == Option::Kind::flag) return value.flag();
  if (option.kind == Option::Kind::formula) return read_formula(option, value);
  if (option.kind == Option::Kind::name) {
    std::vector<std::string> names;
    for (const About& about : registry.choices(option.key)) names.push_back(about.name);
    return names[value.choice(names)];
  }
  const double number = value.number(option.min, option.max);
  if (option.kind == Option::Kind::integer && number != std::floor(number))
    value.fail_expecting("a whole number");
  return number;
}

/// Every combination of the entry's lists, with the first option changing slowest.
std::vector<Settings> combinations(const Fields& fields, const Registry& registry) {
  std::vector<Settings> product(1);
  for (const Option& option : registry.options()) {
    const Yaml* written = fields.find(option.key);
    if (written == nullptr) continue;
    if (std::ssize(product) * std::ssize(written->one_or_more()) > max_variants) fail_too_many(*written);
    std::vector<OptionValue> values;
    for (const Yaml& value : written->one_or_more()) values.push_back(read_option(option, value, registry));
    std::vector<Settings> longer;
    for (const Settings& settings : product) {
      for (const OptionValue& value : values) longer.emplace_back(settings).set(option.key, value);
    }
    product = std::move(longer);
  }
  return product;
}

/// Such as `tie_break: random` for `seed`.
std::string owners_of(const std::string& key, const Registry& registry) {
  std::string owners;
  for (const Option& chooser : registry.options()) {
    std::string names;
    for (const About& about : registry.choices(chooser.key)) {
      if (std::ranges::count(about.options, key, &Option::key) > 0)
        names += (names.empty() ? "" : ", ") + about.name;
    }
    if (!names.empty()) owners += fmt::format("{}{}: {}", owners.empty() ? "" : " or ", chooser.key, names);
  }
  return owners;
}

std::vector<core::PlannedVariant> read_sweep(const Fields& fields, const Registry& registry) {
  fields.refuse({"cwd", "params"},
                "applies only to a variant with a command or a python function; remove it");
  std::vector<core::PlannedVariant> variants;
  const auto make_planner = [&registry](const core::PlannedVariant& variant) {
    return planners::make_built_in_planner(variant, registry);
  };
  std::set<Settings::Values> seen;
  for (const Settings& combination : combinations(fields, registry)) {
    const Settings settings = registry.applicable(combination);
    if (seen.insert(settings.values()).second)
      variants.push_back(
          {.name = registry.name_of(settings), .settings = settings, .make_planner = make_planner});
  }
  for (const Option& option : registry.options()) {
    const auto uses_it = [&](const core::PlannedVariant& variant) {
      return variant.settings.has(option.key);
    };
    if (fields.find(option.key) == nullptr || std::ranges::any_of(variants, uses_it)) continue;
    fields.at(option.key)
        .fail(fmt::format("{} has no option '{}', which goes with {}", variants.front().name, option.key,
                          owners_of(option.key, registry)));
  }
  return variants;
}

std::vector<core::PlannedVariant> read_entry(const Yaml& entry, const InputFiles& files,
                                             const Registry& registry) {
  if (entry.kind() == Yaml::Kind::text) {
    entry.fail(fmt::format("a variant needs a key; write '- algorithm: {}'", printable(entry.text())));
  }
  std::vector<std::string> keys;
  for (const Option& option : registry.options()) keys.push_back(option.key);
  keys.insert(keys.end(), {"name", "expect", "command", "python", "interpreter", "timeout", "prepare_timeout",
                           "cwd", "params", "math"});
  const Fields fields(entry, keys);
  const std::string_view kind = fields.which_of({"algorithm", "command", "python"});
  if (kind.empty())
    entry.fail(
        "this variant needs an algorithm, a command or a python function; add one, such as 'algorithm: "
        "astar'");
  if (kind != "python") fields.refuse({"interpreter"}, "applies only to a python function; remove it");

  std::vector<core::PlannedVariant> variants =
      kind == "algorithm" ? read_sweep(fields, registry)
                          : std::vector{read_outside_variant(fields, files, registry)};
  if (const Yaml* params = fields.find("params")) variants = sweep_params(variants.front(), *params);
  apply_name(fields, variants, registry);
  for (core::PlannedVariant& variant : variants) {
    variant.where = entry.where();
    if (const Yaml* seconds = fields.find("timeout")) variant.timeout_seconds = seconds->number(0.001, 1e6);
    if (const Yaml* seconds = fields.find("prepare_timeout"))
      variant.prepare_timeout_seconds = seconds->number(0.001, 1e6);
    if (const Yaml* expect = fields.find("expect"))
      variant.expect = read_guarantee(*expect, variant.parameters());
  }
  return variants;
}

}  // namespace

std::vector<core::PlannedVariant> read_variants(const Yaml& entries, const InputFiles& files,
                                                const Registry& registry) {
  std::vector<core::PlannedVariant> variants;
  std::map<std::string, std::size_t> lines;
  for (const Yaml& entry : entries.one_or_more()) {
    for (core::PlannedVariant& variant : read_entry(entry, files, registry)) {
      const auto [first, is_new] = lines.emplace(variant.name, variant.where.line);
      if (!is_new) {
        entry.fail(fmt::format(
            "the variant on line {} is also called {}; remove one, or rename one with 'name: mine'",
            first->second, excerpt(variant.name)));
      }
      if (std::ssize(variants) == max_variants) fail_too_many(entry);
      variants.push_back(std::move(variant));
    }
  }
  return variants;
}

}  // namespace starbench::input
