#pragma once

#include <string>

#include "harness/results/summary.hpp"

// The report's prose.

namespace starbench {

/// `5 variants · 400 queries · 2 maps`, and the date.
std::string scope_text(const RunRecord& record, const Summary& summary);

/// Whether each variant kept its promise, whether the run finished, and the benchmark files' own faults.
std::string verdict_html(const RunRecord& record, const Summary& summary);

/// The suite, the machines, each variant's options and the input files.
std::string provenance_html(const RunRecord& record);

}  // namespace starbench
