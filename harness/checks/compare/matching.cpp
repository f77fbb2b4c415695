#include "harness/checks/compare/matching.hpp"

#include <fmt/format.h>

#include "harness/store/reproduction.hpp"
#include "harness/support/text.hpp"

namespace starbench::checks {

Matching::Matching(const VariantRows& base_rows, const VariantRows& fresh_rows)
    : base(base_rows), fresh(fresh_rows) {
  const auto was_just_paired = [&](const CompactRow& sample) {
    return !pairs.empty() && pairs.back().base->key == sample.key;
  };
  auto old = base.rows.begin();
  for (auto now = fresh.rows.begin(); old != base.rows.end() || now != fresh.rows.end();) {
    if (now == fresh.rows.end() || (old != base.rows.end() && old->key < now->key)) {
      if (!was_just_paired(*old)) missing.push_back(&*old);
      ++old;
    } else if (old != base.rows.end() && old->key == now->key) {
      pairs.push_back({&*old++, &*now++});
    } else if (was_just_paired(*now)) {
      pairs.push_back({pairs.back().base, &*now++});
    } else {
      ++added;
      ++now;
    }
  }
}

Regression::Example example_of(const VariantRows& samples, const CompactRow& sample, std::string_view what) {
  const auto& instance = samples.run->instances[sample.instance];
  const core::Row row{.variant = samples.variant, .instance = sample.instance, .query = sample.query};
  return {fmt::format("{}, query {}, {} to {}: {}", instance.map_name, sample.query,
                      instance.geometry->place_text(sample.key.ends.start),
                      instance.geometry->place_text(sample.key.ends.goal), what),
          store::reproducing_command(*samples.run, row)};
}

std::string queries_text(std::uint64_t count) { return counted(count, "query", "queries"); }

}  // namespace starbench::checks
