#include "harness/views/play/playground.hpp"

#include <algorithm>
#include <numeric>

#include "harness/support/text.hpp"
#include "harness/views/pages/page.hpp"
#include "harness/views/pages/scene_json.hpp"
#include "harness/views/play/choices.hpp"
#include "harness/views/play/saved_suite.hpp"
#include "harness/views/replay/query_data.hpp"
#include "harness/views/replay/replay_page.hpp"

namespace starbench::views {
namespace {

// A user is waiting at the page, so timeouts are short. But an outside planner keeps its own for a query.
constexpr double longest_search_seconds = 3;
constexpr double longest_preparation_seconds = 30;

/// A reply is some arrays, then JSON that points into them, then the JSON's length in four bytes. Deflating
/// the arrays, as an offline page does, would take longer than the searches.
class FramedReply {
 public:
  Pack pack() {
    return [this](std::string_view bytes) {
      body_.append(bytes);
      return Json{{"bytes", {body_.size() - bytes.size(), body_.size()}}};
    };
  }

  HttpReply with(const Json& json, int status = 200) {
    const std::string text = text_of(json, -1);
    const auto length = static_cast<std::uint32_t>(text.size());
    body_.append(text).append(reinterpret_cast<const char*>(&length), sizeof length);
    return {status, "application/octet-stream", std::move(body_)};
  }

 private:
  std::string body_;
};

HttpReply error_reply(std::string_view message, int status = 200) {
  return FramedReply().with({{"error", printable(message)}}, status);
}

Json map_query_json(const MapQuery& map_query) {
  const core::Scene& scene = *map_query.scene;
  Json shapes = scene_json(scene);
  if (scene.tiling && !scene.tiling->exact_multiplier) {
    // Every multiplier has its colour, whether or not it has been painted yet.
    std::vector<std::uint8_t> swatches(scene.tiling->multipliers.size());
    std::iota(swatches.begin(), swatches.end(), 1);
    shapes.update(ground_json({.cells = swatches, .multipliers = scene.tiling->multipliers}));
  }
  const Domain& domain = map_query.space->domain();
  return {{"scene", std::move(shapes)},
          {"ends", {node_of(domain, map_query.ends().start), node_of(domain, map_query.ends().goal)}},
          {"rules", rules_json(*map_query.space->geometry())}};
}

void shorten_timeouts(core::Experiment& experiment) {
  for (core::PlannedVariant& variant : experiment.variants) {
    if (!variant.outside) variant.timeout_seconds = std::min(variant.timeout_seconds, longest_search_seconds);
    variant.prepare_timeout_seconds = std::min(variant.prepare_timeout_seconds, longest_preparation_seconds);
  }
}

}  // namespace

Playground::Playground(const core::Experiment& suite, const QueryChoice& opening, const Registry& registry,
                       Explain explain)
    : suite_(suite), registry_(registry), explain_(std::move(explain)), reader_(suite, registry) {
  Json data{{"catalogue", catalogue_json(suite, registry)},
            {"variants", opening.variants},
            {"rules", suite.geometry ? rules_json(*suite.geometry) : Json::object()}};
  if (!suite.instances.empty()) {
    data["row"] = {{"instance", opening.instance}, {"query", opening.query}};
    reader_.read({{"row", data["row"]}});
  }
  const std::string title = suite.name.empty() ? "starbench play" : suite.name + " · starbench play";
  page_ = served_page({"replay", "play"}, title, text_of(data, -1));
}

core::Experiment Playground::experiment_on(const MapQuery& map_query, const nlohmann::json& variants) const {
  core::Experiment experiment{.geometry = map_query.instance.geometry,
                              .instances = {map_query.instance},
                              .variants = read_chosen_variants(variants, suite_, registry_)};
  core::Instance& instance = experiment.instances.front();
  const std::shared_ptr<const core::LoadedMap> map = instance.load();
  for (const auto& layer : map->layers) {
    const std::vector<Query> queries = core::ends_on_layer(instance.queries, instance.variants.size());
    auto& resolved = instance.variants.emplace_back();
    for (const core::PlannedVariant& variant : experiment.variants)
      resolved.push_back(core::resolve_variant(variant, *layer, queries, registry_));
  }
  return experiment;
}

HttpReply Playground::answer(const std::string& name, const nlohmann::json& request) const {
  const MapQuery map_query = reader_.read(request);
  FramedReply reply;
  if (name == "map") return reply.with(map_query_json(map_query));
  core::Experiment experiment = experiment_on(map_query, request.at("variants"));
  if (name == "suite") return reply.with({{"file", reply.pack()(saved_suite(map_query, experiment))}});

  shorten_timeouts(experiment);
  QueryChoice choice{.query = map_query.query,
                     .variants = std::vector<std::uint32_t>(experiment.variants.size())};
  std::iota(choice.variants.begin(), choice.variants.end(), 0);
  SolvedQuery solved = solve_query(experiment, choice, Recording::marks_and_trace);
  if (name != "search") explain_(experiment, solved);
  if (name == "replay") return reply.with({{"file", reply.pack()(replay_page(experiment, choice, solved))}});
  return reply.with(query_json(solved, *map_query.scene, reply.pack()));
}

HttpReply Playground::call(const std::string& name, const std::string& body) const {
  constexpr std::array names{"map", "search", "cause", "suite", "replay"};
  if (std::ranges::count(names, name) == 0) return error_reply("there is no such call", 404);
  try {
    return answer(name, nlohmann::json::parse(body));
  } catch (const nlohmann::json::exception& error) {
    return error_reply(error.what(), 400);
  } catch (const InputError& error) {
    return error_reply(error.what());
  } catch (const Refusal& error) {
    return error_reply(error.what());
  } catch (const std::exception& error) {
    return error_reply(error.what(), 500);
  }
}

}  // namespace starbench::views
