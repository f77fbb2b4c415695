#pragma once

#include <span>
#include <string>

#include "harness/views/play/map_query.hpp"

namespace starbench::views {

/// A suite that asks that query of these variants, and needs no map file. Throws InputError if the
/// map is not one of tiles, or the suite could not run.
std::string saved_suite(const MapQuery& map_query, const core::Experiment& experiment);

}  // namespace starbench::views
