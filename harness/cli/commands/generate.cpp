#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "harness/cli/command.hpp"
#include "harness/core/judging/optima.hpp"
#include "harness/input/formats/generators.hpp"
#include "harness/input/formats/movingai_map.hpp"
#include "harness/input/suite/planning.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/store/reproduction.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace starbench::cli {
namespace fs = std::filesystem;
namespace {

struct GenerateOptions {
  std::string kind;
  /// By their keys in a suite's `generate`.
  input::FlagValues settings;
  std::int64_t queries = 100;
  std::string output;
  bool overwrite = false;
};

input::MapRecipe recipe_of(const GenerateOptions& options) {
  std::vector<Yaml::Entry> entries{{Yaml::of_text("", "kind"), Yaml::of_text("kind", options.kind)}};
  for (const auto& [key, text] : options.settings) {
    if (text) entries.push_back({Yaml::of_text("", key), Yaml::of_text(flag_for(key), *text)});
  }
  return input::MapRecipe::read(Yaml::of_map(std::move(entries)));
}

/// Shortest first, in buckets 4 wide, as the MovingAI files are.
std::string scenario_text(const core::Space& map, GridSize size, const std::string& map_name,
                          const std::vector<Query>& queries) {
  const std::vector<std::optional<Cost>> optima = core::optima_of(map, queries);
  std::vector<std::pair<Cost, Query>> rows;
  for (std::size_t i = 0; i < queries.size(); ++i) rows.emplace_back(optima[i].value(), queries[i]);
  std::ranges::sort(rows);

  std::string text = "version 1\n";
  for (const auto& [cost, query] : rows) {
    const double length = map.length(cost);
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}\n", static_cast<int>(length / 4), map_name,
                        size.width, size.height, query.start.x, query.start.y, query.goal.x, query.goal.y,
                        length);
  }
  return text;
}

ExitStatus generate(const GenerateOptions& options) {
  const input::MapRecipe recipe = recipe_of(options);
  if (options.queries < 1 || options.queries > max_queries) {
    throw InputError(fmt::format("--queries must be from 1 to {}", max_queries));
  }
  fs::path map_file = options.output;
  if (map_file.extension() != ".map") map_file /= recipe.name() + ".map";
  const std::string map_name = map_file.filename().string();
  if (printable(map_name) != map_name) throw InputError("a map's name cannot hold a tab or a line break");
  const std::string scenario_file = map_file.string() + ".scen";
  for (const fs::path& file : {map_file, fs::path(scenario_file)}) {
    if (!options.overwrite && fs::exists(fs::symlink_status(file))) {
      throw InputError({file.string()},
                       "this file exists; replace it with --overwrite, or choose another with -o");
    }
  }

  input::Tiles tiles = recipe.make();
  const Grid grid(tiles.size.width, tiles.size.height, std::move(tiles.cells));
  const std::shared_ptr<const core::Space> map = spaces::space_of(grid);
  const std::vector<Query> queries = map->random_queries(options.queries, recipe.seed);
  const std::string scenario = scenario_text(*map, tiles.size, map_name, queries);
  write_file(map_file, input::map_file_text(grid));
  write_file(scenario_file, scenario);
  fmt::print("Wrote {}: {}x{}, {} open\nWrote {}: {}\n\nTry it:\n  {} run {}\n", printable(map_file.string()),
             grid.width(), grid.height(), counted(grid.open_cells(), "cell"), printable(scenario_file),
             counted(queries.size(), "query", "queries"), printable(store::program_word()),
             printable(shell_word(scenario_file)));
  return ExitStatus::ok;
}

Invocation prepare_generate(const Registry& /*registry*/) {
  const auto options = std::make_shared<GenerateOptions>();
  std::string kinds;
  std::map<std::string, std::string> own_settings;
  for (const input::Generator& generator : input::generators()) {
    kinds += (kinds.empty() ? "" : ", ") + generator.kind;
    std::string& help = own_settings[generator.key];
    help += fmt::format("{} {}, {} (default {})", help.empty() ? "For" : "; for", generator.kind,
                        generator.description, generator.fallback);
  }
  std::vector<Argument> arguments{
      {"KIND", &options->kind, "One of " + kinds, "", true},
      {"-o,--output", &options->output, "A file NAME.map, or a folder (default: this one)", "PATH"},
      {"--width", &options->settings["width"], "In cells (default: the height, or 256)", "N"},
      {"--height", &options->settings["height"], "In cells (default: the width)", "N"},
      {"--seed", &options->settings["seed"], "For the map and its queries (default 1)", "N"},
      {"--queries", &options->queries, "Connected pairs in the .scen (default 100)", "N"},
      {"--overwrite", &options->overwrite, "Replace the files if they exist"}};
  for (const auto& [key, help] : own_settings)
    arguments.push_back({flag_for(key), &options->settings[key], help, "N"});
  return {std::move(arguments), [options] { return generate(*options); }};
}

}  // namespace

Command generate_command() {
  return {"generate", Command::Topic::inputs, "Write a MovingAI .map and .scen: random, maze, rooms or cave",
          "starbench generate maze --width 512 --corridor 4 --seed 7 -o maps", prepare_generate};
}

}  // namespace starbench::cli
