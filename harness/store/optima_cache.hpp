#pragma once

#include "harness/core/judging/optima.hpp"

namespace starbench::store {

/// Opens the optima that earlier runs found under `key`, in XDG_CACHE_HOME or else ~/.cache. Null if there is
/// no home either. Runs only append to its file, and each entry has its own checksum, so sharing, damage or a
/// failed write costs only time.
std::unique_ptr<core::OptimaCache> open_optima_cache(const std::string& key);

}  // namespace starbench::store
