#include "algorithms/registry/settings.hpp"

#include <array>
#include <charconv>

#include "algorithms/domain/types.hpp"

namespace starbench {
namespace {

template <class T>
const T& value_of(const Settings::Values& values, std::string_view key, std::string_view type) {
  const auto found = values.find(key);
  if (found == values.end() || !std::holds_alternative<T>(found->second)) {
    throw Refusal(std::string(key) + " needs " + std::string(type));
  }
  return std::get<T>(found->second);
}

}  // namespace

Settings::Settings(std::initializer_list<Values::value_type> values) : values_(values) {}

bool Settings::has(std::string_view key) const { return values_.contains(key); }

void Settings::set(std::string_view key, OptionValue value) {
  values_.insert_or_assign(std::string(key), std::move(value));
}

void Settings::set_default(std::string_view key, OptionValue value) {
  if (!has(key)) set(key, std::move(value));
}

const std::string& Settings::text(std::string_view key) const {
  return value_of<std::string>(values_, key, "a name");
}

double Settings::number(std::string_view key) const { return value_of<double>(values_, key, "a number"); }

bool Settings::flag(std::string_view key) const { return value_of<bool>(values_, key, "true or false"); }

std::string to_text(const OptionValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  std::array<char, 400> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), std::get<double>(value),
                                     std::chars_format::fixed);
  return {digits.data(), written.ptr};
}

}  // namespace starbench
