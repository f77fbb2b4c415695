#include "harness/checks/diagnosis/earlier_list.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "harness/support/text.hpp"

namespace starbench::checks {

std::string list_text(const EarlierList& list, std::uint32_t own_instance) {
  std::vector<std::string> items;
  for (auto first = list.begin(); first != list.end();) {
    const auto ends_run = [](const EarlierQuery& a, const EarlierQuery& b) {
      return a.instance != b.instance || !a.index || b.index != *a.index + 1;
    };
    const auto last = std::min(std::adjacent_find(first, list.end(), ends_run), list.end() - 1);
    std::string& item =
        items.emplace_back(first->instance == own_instance ? "" : fmt::format("{}:", first->instance));
    item += first->index ? std::to_string(*first->index) : "near";
    if (last != first) item += fmt::format("-{}", last->index.value_or(0));
    first = last + 1;
  }
  return fmt::to_string(fmt::join(items, ","));
}

const core::PlannedQuery* searched_query(const core::Instance& instance, std::uint32_t index) {
  const auto found = std::ranges::find(instance.queries, index, &core::PlannedQuery::index);
  // Where the map changes, a query's ends may be walls on the map that it begins as.
  return found != instance.queries.end() && found->is_searched() && !instance.history ? &*found : nullptr;
}

EarlierList read_list(std::string_view text, const core::Experiment& experiment, std::uint32_t own_instance) {
  EarlierList list;
  std::istringstream items{std::string(text)};
  for (std::string item; std::getline(items, item, ',');) {
    const auto refuse = [&item](std::string_view why) {
      throw InputError(fmt::format("--after has '{}', {}", printable(item), why));
    };
    if (item == "near") {
      list.push_back({own_instance});
      continue;
    }
    const auto number = [&](std::string_view digits) {
      std::uint32_t value = 0;
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
      if (error != std::errc() || end != digits.data() + digits.size())
        refuse("but needs N, N-M, I:N or near");
      return value;
    };
    const std::size_t colon = item.find(':');
    const std::uint32_t instance = colon == std::string::npos ? own_instance : number(item.substr(0, colon));
    const std::string range = item.substr(colon + 1);
    const std::uint32_t first = number(range.substr(0, range.find('-')));
    const std::uint32_t last = number(range.substr(range.find('-') + 1));
    if (instance >= experiment.instances.size()) refuse("but there is no such instance");
    for (std::uint32_t index = first; index <= last || index == first; ++index) {
      if (index > last || searched_query(experiment.instances[instance], index) == nullptr)
        refuse("but there is no such query");
      list.push_back({instance, index});
    }
  }
  return list;
}

}  // namespace starbench::checks
