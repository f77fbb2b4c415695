#include "algorithms/domain/prepared_map.hpp"

namespace starbench {

const void* MapAccess::find_or_build(
    const std::string& key, const std::function<std::shared_ptr<const void>(PreprocessingCost&)>& build) {
  PreparedMap::Slot& slot = [&]() -> PreparedMap::Slot& {
    const std::lock_guard lock(map_.mutex_);
    return map_.slots_[key];
  }();
  const std::lock_guard lock(slot.building);
  if (!slot.data) {
    const auto now = [&] { return map_.clock_ != nullptr ? map_.clock_() : 0; };
    const std::int64_t began = now();
    slot.data = build(slot.cost);
    slot.cost.time_ns = now() - began;
  }
  used_[key] = slot.cost;
  return slot.data.get();
}

PreprocessingCost MapAccess::cost() const {
  PreprocessingCost total;
  for (const auto& [key, cost] : used_) {
    total.time_ns += cost.time_ns;
    total.bytes += cost.bytes;
  }
  return total;
}

}  // namespace starbench
