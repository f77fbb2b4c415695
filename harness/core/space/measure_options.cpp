#include "harness/core/space/measure_options.hpp"

#include <algorithm>

#include "harness/core/metric.hpp"
#include "harness/support/json.hpp"

namespace starbench::core {

std::vector<std::string_view> path_metrics() {
  std::vector<std::string_view> names;
  for (const Metric& metric : declared_metrics) {
    if (metric.of_path != nullptr) names.push_back(metric.name);
  }
  return names;
}

std::vector<std::string_view> MeasureOptions::measures() const {
  std::vector<std::string_view> names;
  std::ranges::copy_if(path_metrics(), std::back_inserter(names), [this](std::string_view name) {
    return std::ranges::count(asked, name) > 0 || (resolution && name == "length");
  });
  return names;
}

void MeasureOptions::write(Json& instance) const {
  if (const std::vector<std::string_view> names = measures(); !names.empty()) instance["measure"] = names;
  if (resolution) instance["resolution"] = *resolution;
}

MeasureOptions MeasureOptions::read(const Json& instance) {
  MeasureOptions options{.asked = instance.value("measure", std::vector<std::string>())};
  if (instance.contains("resolution")) options.resolution = instance.at("resolution").get<double>();
  return options;
}

}  // namespace starbench::core
