#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/views/tables/selection.hpp"

// A variant's parameters are a built-in one's options, or an outside planner's params.

namespace starbench::views {

/// Those that it ran with on the instance, defaults included.
const Settings& parameters_on(const store::RunRecord& record,
                              const store::RunRecord::InstanceRecord& instance, std::uint32_t variant);

/// The parameters of each selected variant, over the selected instances.
class Parameters {
 public:
  /// Absent for a default that differs from map to map.
  using Value = std::optional<OptionValue>;
  using Values = std::map<std::string, Value, std::less<>>;

  Parameters(const store::RunRecord& record, const Selection& selection);

  /// By its slot in the selection.
  const Values& of(std::size_t slot) const { return values_[slot]; }
  /// Every key that some variant has, `algorithm` first.
  std::vector<std::string> keys() const;
  /// The key that the user means, who may put `param_` before it. Throws InputError if no variant has it,
  /// and then also offers `others`.
  std::string key_named(std::string_view name, std::vector<std::string> others) const;

 private:
  std::vector<Values> values_;
};

/// What to call the key's column, beside columns with these names.
std::string parameter_column(const std::string& key, const std::vector<std::string>& taken);

}  // namespace starbench::views
