#pragma once

#include <string>

#include "harness/tables/table.hpp"

namespace starbench {

std::string markdown_table(const Table& table);
std::string csv_table(const Table& table);
/// For booktabs.
std::string latex_table(const Table& table);

}  // namespace starbench
