#pragma once

#include <array>

/// What a results folder holds.
namespace starbench::store::file_names {

inline constexpr const char* record = "run.json";
inline constexpr const char* summary = "summary.json";
inline constexpr const char* rows = "queries.jsonl";
inline constexpr const char* preparations = "preprocessing.jsonl";
/// In the order to move or remove them. The record goes last, since it says whether the others are complete.
inline constexpr std::array files{rows, preparations, summary, record};

inline constexpr const char* maps = "maps";
/// Results that will overwrite the folder's own once they are complete.
inline constexpr const char* replacement = "replacement";

}  // namespace starbench::store::file_names
