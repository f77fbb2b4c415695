#pragma once

#include <functional>

#include "harness/core/judging/optima.hpp"

namespace starbench::core {

struct RunOptions {
  /// The caller's is one of them.
  int threads = 1;
  /// Passing rows get their paths too.
  bool keep_paths = false;
  OracleOptions oracle;
  /// If set, each built-in variant searches each query again, untimed, for the observer that this gives it.
  /// `position` is the query's among its instance's.
  std::function<Observer*(std::size_t variant, std::size_t position)> observer;
};

}  // namespace starbench::core
