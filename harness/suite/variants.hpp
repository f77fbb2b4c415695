#pragma once

#include <vector>

#include "harness/formats/yaml.hpp"
#include "harness/suite/input_files.hpp"
#include "harness/suite/plan.hpp"

namespace starbench {

/// Reads a suite's `variants`, with each sweep written out and each variant named.
std::vector<PlannedVariant> read_variants(const Yaml& entries, const InputFiles& files,
                                          const Registry& registry);

}  // namespace starbench
