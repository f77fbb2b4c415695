#pragma once

#include <functional>
#include <set>
#include <string>

#include "harness/checks/fuzz/script.hpp"

namespace starbench::checks {

/// The names of the mistakes that a variant has been shown to make and that fit an answer, the likeliest
/// first. Its map is of the series' kind `kind`, and has not changed.
using SuspectsOf = std::function<std::vector<std::string>(const WrongAnswer& wrong, std::size_t kind)>;

/// Tells a variant's second fault from a repeat of its first. Two failures count as one fault if they
/// have the same cause or, where one has no cause, the same status. Failures that need an earlier query are
/// one fault, those that need a change another, and those with the start as the goal a third.
class KnownFaults {
 public:
  /// `suspects_of` may be empty.
  explicit KnownFaults(SuspectsOf suspects_of) : suspects_of_(std::move(suspects_of)) {}

  bool fails_on_same_ends() const { return fails_on_same_ends_; }
  /// It fails on a map for what it has kept from another.
  bool remembers_maps() const { return remembers_maps_; }
  bool fails_after_changes() const { return fails_after_changes_; }
  /// Whether a failure may be of a fault that is not yet known.
  bool is_new(const WrongAnswer& wrong, std::size_t kind) const;
  /// The same, for one that is known to need the queries or changes before it, if it has any.
  bool is_another(const WrongAnswer& wrong, std::size_t kind) const;
  /// Takes what such a failure was shrunk to, and says whether that is indeed a new fault.
  bool add(const Counterexample& found);

 private:
  std::vector<std::string> suspects(const WrongAnswer& wrong, std::size_t kind) const;
  void remember(const WrongAnswer& wrong, std::size_t kind);

  SuspectsOf suspects_of_;
  std::set<std::string> causes_;
  std::set<core::Status> statuses_alone_;
  std::set<core::Status> statuses_after_queries_;
  std::set<core::Status> statuses_after_changes_;
  bool fails_on_same_ends_ = false;
  bool fails_after_queries_ = false;
  bool fails_after_changes_ = false;
  bool remembers_maps_ = false;
};

}  // namespace starbench::checks
