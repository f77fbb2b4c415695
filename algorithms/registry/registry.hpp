#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/registry/components.hpp"

namespace starbench {

/// Settings with every default filled in for one problem, and what they promise on it.
struct Variant {
  Settings settings;
  Guarantee guarantee;
};

/// Every component by name. Lookups throw Refusal for a name that is not there.
class Registry {
 public:
  /// All that ships with starbench.
  static Registry standard();

  void add(Algorithm algorithm);
  void add(Heuristic heuristic);
  /// Adds a value of `tie_break` or `open_list`.
  void add_choice(std::string_view key, About about);

  const Algorithm& algorithm(std::string_view name) const;
  const Heuristic& heuristic(std::string_view name) const;
  /// The values of `algorithm`, `heuristic`, `tie_break` or `open_list`.
  std::span<const About> choices(std::string_view key) const;
  /// Every key that some component understands, `algorithm` first, in the order that names use.
  std::vector<Option> options() const;

  /// `settings` without the keys that its algorithm and chosen components do not have.
  Settings applicable(const Settings& settings) const;
  /// Such as `astar-octile-cross-w1.5`.
  std::string name_of(const Settings& settings) const;

  /// Throws Refusal, with the reason, if the variant cannot run here. Preprocesses nothing.
  Variant resolve(Settings settings, const Domain& domain, std::span<const Query> queries = {}) const;
  /// `variant` must have been resolved for `map`'s domain.
  std::unique_ptr<Searcher> make_searcher(const Variant& variant, MapAccess& map) const;

 private:
  const About& about(std::string_view key, std::string_view name) const;
  std::vector<Option> options_of(const Settings& settings) const;

  std::vector<Algorithm> algorithms_;
  std::vector<Heuristic> heuristics_;
  std::map<std::string, std::vector<About>, std::less<>> choices_;
};

}  // namespace starbench
