#pragma once

#include <string>
#include <string_view>

#include <span>
#include "algorithms/domain/domain.hpp"

namespace starbench {

/// XXH3's 128 bits, in hexadecimal.
std::string hash_of(std::string_view bytes);

/// Covers the cells or arcs, the rules and the exact costs: all that an optimum depends on.
std::string hash_of(const Domain& domain);

/// Covers all that a search can read, so also a graph's h values and coordinates.
std::string hash_of(std::span<const Domain> layers);

}  // namespace starbench
