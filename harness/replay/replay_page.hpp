#pragma once

#include <string>

#include "harness/solve/solved_query.hpp"

namespace starbench {

/// One offline HTML page that plays the recorded searches side by side.
std::string replay_page(const SolvedQuery& solved);

}  // namespace starbench
