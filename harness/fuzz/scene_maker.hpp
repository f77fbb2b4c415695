#pragma once

#include "harness/fuzz/scene.hpp"
#include "harness/suite/plan.hpp"

namespace starbench {

/// An endless, repeatable series of scenes, under each set of rules and terrain that a suite uses.
class SceneMaker {
 public:
  SceneMaker(const Plan& plan, std::uint64_t seed);

  /// It points into this object.
  Scene scene(std::uint64_t index) const;

 private:
  std::vector<World> worlds_;
  std::uint64_t seed_;
};

}  // namespace starbench
