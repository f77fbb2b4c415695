#pragma once

#include "harness/core/experiment.hpp"
#include "harness/core/space/testing/trial.hpp"

namespace starbench::checks {

/// One of the suite's own maps, which is read when it is first wanted.
class SuiteMap {
 public:
  /// The instance must outlive it.
  explicit SuiteMap(const core::Instance& instance) : instance_(&instance) {}

  const core::Space& space() const;
  /// The instance's own, or else random ones. Empty if no two places are joined.
  const std::vector<Query>& queries() const;

 private:
  const core::Instance* instance_;
  mutable std::shared_ptr<const core::Space> space_;
  mutable std::optional<std::vector<Query>> queries_;
};

/// An endless, repeatable series of random trials, which takes each kind of map that a suite has in turn. For
/// one thread.
class TrialSeries {
 public:
  struct Kind {
    std::string description;
    std::shared_ptr<const core::Geometry> geometry;
    /// Null if such maps cannot be generated.
    std::shared_ptr<const core::TrialGenerator> generator;
    /// A few, from all through the suite.
    std::vector<SuiteMap> suite_maps = {};
  };

  /// A suite with no instances has the one kind that its own rules give. Its instances must outlive this.
  TrialSeries(const core::Experiment& experiment, std::uint64_t seed);

  const std::vector<Kind>& kinds() const { return kinds_; }
  std::size_t kind_of(std::uint64_t index) const { return index % kinds_.size(); }
  /// Its kind must have a generator.
  core::Trial trial(std::uint64_t index) const;
  /// For the other choices that are made about a kind, apart from those of `trial`.
  Random random_for(std::size_t kind) const { return Random(Random(seed_ - 1 - kind).next()); }

 private:
  Kind& kind_for(const std::shared_ptr<const core::Geometry>& geometry,
                 const core::Geometry::LoadSpace& load);

  std::vector<Kind> kinds_;
  std::uint64_t seed_;
};

}  // namespace starbench::checks
