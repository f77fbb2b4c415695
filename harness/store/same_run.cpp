#include "harness/store/same_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/support/text.hpp"

namespace starbench::store {
namespace {

std::string definition_of(const RunRecord::VariantRecord& variant) {
  std::vector<std::string> parts;
  if (variant.is_function) {
    parts = {planner_text(variant.command, true), "interpreter: " + variant.command.front()};
  } else if (!variant.command.empty()) {
    parts = {fmt::format("command: [{}]", fmt::join(variant.command, ", "))};
  }
  for (const auto& [key, value] : variant.parameters().values()) parts.push_back(key + ": " + to_text(value));
  if (variant.expect) parts.push_back("expect: " + guarantee_text(*variant.expect));
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

}  // namespace

std::optional<std::string> why_not_one_variant(const RunRecord::VariantRecord& earlier,
                                               const RunRecord::VariantRecord& later) {
  const auto factor = [](const RunRecord::VariantRecord& variant) {
    return variant.expect ? variant.expect->factor : 0;
  };
  if (earlier.parameters() != later.parameters() || earlier.command != later.command ||
      factor(earlier) != factor(later))
    return fmt::format("it is {} here, and {} there", definition_of(later), definition_of(earlier));
  for (const auto& [word, hash] : later.code) {
    if (earlier.code.contains(word) && earlier.code.at(word) != hash) return word + " has changed";
  }
  return std::nullopt;
}

std::optional<std::string> why_not_one_experiment(const RunRecord& earlier, const RunRecord& later) {
  if (!earlier.parts.empty()) return "this folder joins several runs";
  if (earlier.paths != later.paths) return "only one of the runs has --paths";
  if (earlier.plan_hash == later.plan_hash) return std::nullopt;
  for (const core::InputFile& input : later.inputs) {
    const auto before = std::ranges::find(earlier.inputs, input.path, &core::InputFile::path);
    if (before != earlier.inputs.end() && before->hash != input.hash) {
      return fmt::format("{} has changed", input.path);
    }
  }
  if (!std::ranges::equal(earlier.variants, later.variants, {}, &RunRecord::VariantRecord::name,
                          &RunRecord::VariantRecord::name))
    return "the variants are not the same, in the suite or in --variant";
  return "the suite has changed, in its maps, queries or variants";
}

std::optional<std::string> why_not_resumable(const RunRecord& earlier, const RunRecord& later) {
  if (auto reason = why_not_one_experiment(earlier, later)) return reason;
  if (earlier.shard != later.shard) {
    return earlier.shard.count == 1
               ? "this folder holds the whole suite, not a shard"
               : fmt::format("this folder holds --shard {}/{}", earlier.shard.index, earlier.shard.count);
  }
  if (earlier.machines.back().program_hash != later.machines.front().program_hash) {
    return "the starbench program has changed";
  }
  return std::nullopt;
}

}  // namespace starbench::store
