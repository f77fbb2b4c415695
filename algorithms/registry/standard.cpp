#include "algorithms/hierarchy/registration.hpp"
#include "algorithms/jump_points/registration.hpp"
#include "algorithms/registry/registry.hpp"

namespace starbench {

Registry Registry::standard() {
  Registry registry;
  add_jump_point_searches(registry);
  add_hierarchy(registry);
  return registry;
}

}  // namespace starbench
