#include "algorithms/hierarchy/registration.hpp"

namespace starbench {

void add_hierarchy(Registry& /*registry*/) {}

}  // namespace starbench
