#include "harness/store/variant_json.hpp"

#include <algorithm>

namespace starbench::store {
namespace {

/// Format 1 lists the files of all its planners together, so a word is matched to the only one of its name.
std::map<std::string, std::string> code_among(const std::vector<core::InputFile>& inputs,
                                              const std::vector<std::string>& command) {
  std::map<std::string, std::string> code;
  for (const std::string& word : command) {
    const auto is_named = [&word](const core::InputFile& input) {
      return std::filesystem::path(input.path).filename() == std::filesystem::path(word).filename();
    };
    if (std::ranges::count_if(inputs, is_named) == 1)
      code[word] = std::ranges::find_if(inputs, is_named)->hash;
  }
  return code;
}

}  // namespace

Json json_of(const Settings& settings) {
  Json json = Json::object();
  for (const auto& entry : settings.values()) {
    std::visit([&](const auto& value) { json[entry.first] = value; }, entry.second);
  }
  return json;
}

Settings settings_from(const Json& json) {
  Settings settings;
  for (const auto& [key, value] : json.items()) {
    settings.set(key, value.is_string()    ? OptionValue(value.get<std::string>())
                      : value.is_boolean() ? OptionValue(value.get<bool>())
                                           : OptionValue(value.get<double>()));
  }
  return settings;
}

Json json_of(Guarantee guarantee) {
  if (guarantee.is_optimal()) return "optimal";
  return guarantee.is_bounded() ? Json(guarantee.factor) : Json("valid");
}

Guarantee guarantee_from(const Json& json) {
  if (json == "optimal") return Guarantee::optimal();
  return json == "valid" ? Guarantee::valid() : Guarantee::within(json.get<double>());
}

Json json_of(const RunRecord::VariantRecord& variant) {
  Json json{{"name", variant.name}, {"options", json_of(variant.settings)}};
  if (variant.expect) json["expect"] = json_of(*variant.expect);
  if (!variant.command.empty()) json["command"] = variant.command;
  if (variant.is_function) json["function"] = true;
  if (!variant.params.values().empty()) json["params"] = json_of(variant.params);
  if (variant.written_command != variant.command) json["written_command"] = variant.written_command;
  if (!variant.code.empty()) json["code"] = variant.code;
  if (!variant.naming.pattern.empty()) json["name_pattern"] = variant.naming.pattern;
  if (variant.naming.is_math) json["math"] = true;
  if (variant.timeout_seconds > 0) {
    json["timeout"] = variant.timeout_seconds;
    json["prepare_timeout"] = variant.prepare_timeout_seconds;
  }
  return json;
}

RunRecord::VariantRecord variant_from(const Json& json, const std::vector<core::InputFile>& inputs) {
  const std::vector<std::string> command = json.value("command", std::vector<std::string>());
  return {.name = json.at("name"),
          .settings = settings_from(json.at("options")),
          .command = command,
          .expect = json.contains("expect") ? std::optional(guarantee_from(json.at("expect"))) : std::nullopt,
          .timeout_seconds = json.value("timeout", 0.0),
          .prepare_timeout_seconds = json.value("prepare_timeout", 0.0),
          .params = settings_from(json.value("params", Json::object())),
          .written_command = json.value("written_command", command),
          .code = json.value("code", code_among(inputs, command)),
          .naming = {json.value("name_pattern", ""), json.value("math", false)},
          .is_function = json.value("function", false) && command.size() == 3};
}

}  // namespace starbench::store
