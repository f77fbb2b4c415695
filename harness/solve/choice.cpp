#include "harness/solve/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "harness/support/text.hpp"
#include "harness/tables/selection.hpp"

namespace starbench {
namespace {

using Indexes = std::vector<std::uint32_t>;

Indexes all_indexes(std::size_t count) {
  Indexes indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

std::vector<std::string> distinct(const Plan& plan, const Indexes& instances, std::string Instance::*field) {
  std::set<std::string> values;
  for (const std::uint32_t index : instances) values.insert(plan.instances[index].*field);
  return {values.begin(), values.end()};
}

void keep_named(const Plan& plan, Indexes& instances, std::string Instance::*field, std::string_view noun,
                const std::optional<std::string>& name) {
  if (!name) return;
  const std::vector<std::string> choices = distinct(plan, instances, field);
  std::erase_if(instances, [&](std::uint32_t index) { return plan.instances[index].*field != *name; });
  if (instances.empty())
    throw InputError(fmt::format("no {} '{}'; {}", noun, *name, suggest(*name, choices)));
}

void insist_on_one(std::vector<std::string> choices, std::string_view noun) {
  const std::size_t count = choices.size();
  if (count == 1) return;
  constexpr std::size_t most_listed = 12;
  choices.resize(std::min(count, most_listed));
  throw InputError(fmt::format("choose one of the {} with --{}: {}{}", counted(count, noun), noun,
                               fmt::join(choices, ", "), count > most_listed ? ", ..." : ""));
}

std::size_t position_of(const Instance& instance, std::int64_t query) {
  return std::ranges::find(instance.queries, query, &PlannedQuery::index) - instance.queries.begin();
}

[[noreturn]] void refuse_query(const Instance& instance, std::optional<std::int64_t> query) {
  const auto& queries = instance.queries;
  const std::string problem = query ? fmt::format("no query {}", *query) : "choose a query with --query";
  if (queries.empty()) throw InputError(fmt::format("map '{}' has no queries", instance.map_name));
  const bool sampled = queries.back().index - queries.front().index >= queries.size();
  throw InputError(fmt::format("{}; map '{}' has {}, {} from {} to {}", problem, instance.map_name,
                               counted(queries.size(), "query", "queries"), sampled ? "picked" : "numbered",
                               queries.front().index, queries.back().index));
}

Indexes choose_variants(const Plan& plan, const std::optional<std::string>& list) {
  if (!list) return all_indexes(plan.variants.size());
  std::vector<std::string> names;
  for (const PlannedVariant& variant : plan.variants) names.push_back(variant.name);
  return indexes_in(names, *list, "variant");
}

}  // namespace

QueryChoice choose_query(const Plan& plan, const RowNames& names) {
  Indexes instances = all_indexes(plan.instances.size());
  keep_named(plan, instances, &Instance::group, "group", names.group);
  keep_named(plan, instances, &Instance::map_name, "map", names.map);
  if (names.query) {
    Indexes holders = instances;
    std::erase_if(holders, [&](std::uint32_t index) {
      return position_of(plan.instances[index], *names.query) == plan.instances[index].queries.size();
    });
    if (!holders.empty()) instances = holders;
  }
  insist_on_one(distinct(plan, instances, &Instance::map_name), "map");
  insist_on_one(distinct(plan, instances, &Instance::group), "group");

  const Instance& instance = plan.instances[instances.front()];
  const std::size_t query = names.query ? position_of(instance, *names.query) : 0;
  if (names.query ? query == instance.queries.size() : instance.queries.size() != 1) {
    refuse_query(instance, names.query);
  }
  return {instances.front(), query, choose_variants(plan, names.variants)};
}

}  // namespace starbench
