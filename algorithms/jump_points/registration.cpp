#include "algorithms/jump_points/registration.hpp"

namespace starbench {

void add_jump_point_searches(Registry& /*registry*/) {}

}  // namespace starbench
