#include "harness/store/run_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/spaces/catalogue.hpp"
#include "harness/store/variant_json.hpp"
#include "harness/support/build_info.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"

namespace starbench::store {
namespace {

using store::json_of;

constexpr const char* generator = "starbench";

Json json_of(const RunRecord::Machine& machine) {
  return {{"part", machine.part},       {"shard", machine.shard},
          {"cpu", machine.cpu},         {"threads", machine.threads},
          {"version", machine.version}, {"compiler", machine.compiler},
          {"flags", machine.flags},     {"program_hash", machine.program_hash}};
}

RunRecord::Machine machine_from(const Json& json) {
  return {json.at("cpu"),     json.at("version"),      json.at("compiler"), json.at("flags"),
          json.at("threads"), json.at("program_hash"), json.at("shard"),    json.value("part", 0U)};
}

Json json_of(const RunRecord::Source& source) {
  Json json{{"part", source.part}, {"map", source.map_name}, {"variants", source.variants}};
  if (!source.origin.file.empty()) json["file"] = source.origin.file;
  if (!source.origin.flags.empty()) json["flags"] = source.origin.flags;
  return json;
}

RunRecord::Source source_from(const Json& json) {
  return {.part = json.at("part"),
          .map_name = json.at("map"),
          .origin = {json.value("file", ""), json.value("flags", core::Origin().flags)},
          .variants = json.at("variants")};
}

void check_parts(const RunRecord& record) {
  const std::size_t parts = record.all_parts().size();
  bool is_sound =
      std::ranges::all_of(record.machines, [&](const auto& machine) { return machine.part < parts; });
  for (const RunRecord::InstanceRecord& instance : record.instances) {
    for (const RunRecord::Source& source : instance.sources) {
      is_sound = is_sound && source.part < parts && !source.variants.empty() &&
                 *source.variants.rbegin() < record.variants.size();
    }
  }
  if (!is_sound) throw std::out_of_range("no such part or variant");
}

/// A variant resolves alike on most instances, so each outcome is stored once, and instances point to it.
class Resolutions {
 public:
  std::size_t index_of(const core::ResolvedVariant& variant) {
    const auto [entry, is_new] = indexes_.try_emplace(
        {variant.settings.values(), variant.guarantee.factor, variant.why_skipped}, json_.size());
    if (is_new) {
      json_.push_back({{"options", json_of(variant.settings)}, {"guarantee", json_of(variant.guarantee)}});
      if (variant.is_skipped()) json_.back()["skipped"] = variant.why_skipped;
    }
    return entry->second;
  }
  const Json& json() const { return json_; }

 private:
  std::map<std::tuple<Settings::Values, double, std::string>, std::size_t> indexes_;
  Json json_ = Json::array();
};

Json json_of(const RunRecord::InstanceRecord& instance, std::vector<Resolutions>& resolutions) {
  Json json{{"group", instance.group},
            {"map", instance.map_name},
            {"map_hash", instance.map_hash},
            {"query_file", instance.query_file},
            {"queries", instance.query_count}};
  instance.geometry->write(json);
  if (instance.content_hash != instance.map_hash) json["content_hash"] = instance.content_hash;
  if (!instance.knows_content) json["knows_content"] = false;

  if (!instance.scaling_note.empty()) json["scaling"] = instance.scaling_note;
  if (!instance.notes.empty()) json["notes"] = instance.notes;
  if (!instance.origin.file.empty() && instance.origin.file != instance.query_file)
    json["file"] = instance.origin.file;
  if (!instance.origin.flags.empty()) json["flags"] = instance.origin.flags;
  for (const RunRecord::Source& source : instance.sources) json["sources"].push_back(json_of(source));
  Json& resolved = json["resolved"] = Json::array();
  for (std::size_t i = 0; i < resolutions.size(); ++i) {
    resolved.push_back(resolutions[i].index_of(instance.variants.at(i)));
  }
  return json;
}

RunRecord::InstanceRecord instance_from(const Json& json, const Json& variants, int format) {
  RunRecord::InstanceRecord instance{json.at("group"), json.at("map"), json.at("query_file"),
                                     json.at("map_hash")};
  instance.geometry = spaces::read_geometry(json);
  instance.query_count = json.at("queries");
  instance.content_hash = json.value("content_hash", instance.map_hash);
  instance.knows_content = json.value("knows_content", format > 1);
  instance.scaling_note = json.value("scaling", "");
  instance.notes = json.value("notes", std::vector<std::string>());
  // Format 1 had only `.scen` files on the command line.
  instance.origin = {json.value("file", instance.query_file), json.value("flags", core::Origin().flags)};
  for (const Json& source : json.value("sources", Json::array()))
    instance.sources.push_back(source_from(source));
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const Json& resolved = variants.at(i).at("resolved").at(json.at("resolved").at(i).get<std::size_t>());
    instance.variants.push_back(
        {{settings_from(resolved.at("options")), guarantee_from(resolved.at("guarantee"))},
         resolved.value("skipped", "")});
  }
  return instance;
}

RunRecord record_from(const Json& json) {
  RunRecord record{json.at("name"),
                   json.at("complete"),
                   json.at("started"),
                   json.at("suite_file"),
                   json.at("repetitions"),
                   json.at("paths"),
                   {json.at("shard").at(0), json.at("shard").at(1)},
                   json.at("plan_hash")};
  for (const Json& machine : json.at("machines")) record.machines.push_back(machine_from(machine));
  for (const Json& input : json.at("inputs")) record.inputs.push_back({input.at("path"), input.at("hash")});
  for (const Json& variant : json.at("variants"))
    record.variants.push_back(variant_from(variant, record.inputs));
  for (const Json& instance : json.at("instances")) {
    record.instances.push_back(instance_from(instance, json.at("variants"), json.at("format")));
  }
  for (const Json& part : json.value("parts", Json::array()))
    record.parts.push_back({part.at("name"), part.at("started"), part.at("suite_file"),
                            part.at("repetitions"), part.value("directory", "")});
  record.directory = json.value("directory", "");
  record.arguments = json.value("arguments", record.arguments);
  check_parts(record);
  if (record.machines.empty() || record.variants.empty()) throw std::out_of_range("no machine or no variant");
  return record;
}

}  // namespace

std::string record_json(const RunRecord& record) {
  Json machines = Json::array();
  for (const RunRecord::Machine& machine : record.machines) machines.push_back(json_of(machine));

  std::vector<Resolutions> resolutions(record.variants.size());
  Json instances = Json::array();
  for (const auto& instance : record.instances) instances.push_back(json_of(instance, resolutions));

  Json variants = Json::array();
  for (const RunRecord::VariantRecord& variant : record.variants) {
    Json json = json_of(variant);
    json["resolved"] = resolutions[variants.size()].json();
    variants.push_back(std::move(json));
  }

  Json inputs = Json::array();
  for (const core::InputFile& input : record.inputs)
    inputs.push_back({{"path", input.path}, {"hash", input.hash}});

  Json parts = Json::array();
  for (const RunRecord::Part& part : record.parts) {
    parts.push_back({{"name", part.name},
                     {"started", part.started},
                     {"suite_file", part.suite_file},
                     {"repetitions", part.repetitions},
                     {"directory", part.directory}});
  }

  const Json json{{"generator", generator},
                  {"format", RunRecord::format},
                  {"complete", record.complete},
                  {"name", record.name},
                  {"started", record.started},
                  {"suite_file", record.suite_file},
                  {"directory", record.directory},
                  {"arguments", record.arguments},
                  {"repetitions", record.repetitions},
                  {"paths", record.paths},
                  {"shard", {record.shard.index, record.shard.count}},
                  {"plan_hash", record.plan_hash},
                  {"parts", std::move(parts)},
                  {"machines", std::move(machines)},
                  {"variants", std::move(variants)},
                  {"instances", std::move(instances)},
                  {"inputs", std::move(inputs)}};
  return text_of(json, 1) + '\n';
}

RunRecord read_record(const std::filesystem::path& file) {
  const Location where{file.string()};
  const auto damaged = [&where](const std::exception& error) {
    return InputError(where, fmt::format("it is damaged, or starbench did not write it ({})", error.what()));
  };
  try {
    const Json json = Json::parse(read_file(file));
    if (const std::int64_t format = json.at("format"); format > RunRecord::format) {
      throw InputError(where, fmt::format("these results are in format {}, and starbench {} reads only up to "
                                          "format {}; use a newer starbench",
                                          format, build_info.version, RunRecord::format));
    }
    return record_from(json);
  } catch (const Json::exception& error) {
    throw damaged(error);
  } catch (const std::out_of_range& error) {
    throw damaged(error);
  }
}

bool is_record(const std::filesystem::path& file) {
  const Json json = Json::parse(read_file(file), nullptr, false);
  return json.contains("generator") && json["generator"] == generator;
}

std::string planner_text(const std::vector<std::string>& command, bool is_function) {
  if (is_function) return fmt::format("python: {}:{}", command.at(1), command.at(2));
  std::string text = "command:";
  for (const std::string& word : command) text += ' ' + shell_word(word);
  return text;
}

}  // namespace starbench::store
