// The YAML file and image of ROS's map server.
#include <fmt/format.h>

#include <algorithm>

#include "harness/input/formats/ros_map.hpp"
#include "harness/input/maps/costmap.hpp"
#include "harness/input/maps/formats.hpp"
#include "harness/input/maps/nearest_open.hpp"
#include "harness/support/parsing/lines.hpp"

namespace starbench::input {
namespace {

std::optional<double> read_unknown(const Yaml* unknown) {
  if (unknown == nullptr || unknown->is("blocked")) return std::nullopt;
  if (unknown->is("free")) return 1;
  if (!number_in<double>(unknown->text()))
    unknown->fail_expecting("blocked, free, or a cost multiplier such as 3");
  return unknown->number(Grid::min_multiplier, Grid::max_multiplier);
}

CostmapSettings read_costmap_settings(const MapFile& file) {
  CostmapSettings settings{.unknown = read_unknown(file.find("unknown"))};
  if (const Yaml* radius = file.find("robot_radius")) settings.robot_radius = radius->number(0, 1e6);
  if (const Yaml* inflation = file.find("inflation")) {
    if (inflation->kind() != Yaml::Kind::map) inflation->fail_expecting("such as {radius: 0.55, scaling: 3}");
    const Fields fields(*inflation, {"radius", "scaling"});
    settings.inflation = CostmapSettings::Inflation();
    if (const Yaml* radius = fields.find("radius")) settings.inflation->radius = radius->number(0, 1e6);
    if (const Yaml* scaling = fields.find("scaling")) settings.inflation->scaling = scaling->number(0, 1e6);
    settings.cost_scale = 2;
  }
  if (const Yaml* scale = file.find("cost_scale")) settings.cost_scale = scale->number(0, 1e6);
  return settings;
}

/// A map that was saved on a robot often names its image by the path that it had there.
std::filesystem::path find_image(const MapFile& file, const Yaml& named, std::vector<std::string>& notes) {
  const InputFiles folder(file.path.parent_path());
  const std::filesystem::path as_named = folder.locate(named);
  std::filesystem::path beside = file.path.parent_path() / as_named.filename();
  std::error_code absent;
  if (std::filesystem::exists(as_named, absent) || !std::filesystem::is_regular_file(beside, absent))
    return folder.find_one(named);
  notes.push_back(fmt::format("there is no {}, so the image is the {} beside this file", named.text(),
                              beside.filename().string()));
  return beside;
}

std::optional<std::string> note_on_grey_levels(const RosMap& map,
                                               const std::vector<std::uint8_t>& occupancies,
                                               const CostmapSettings& settings) {
  if (settings.cost_scale > 0) {
    if (map.mode != RosMap::Mode::trinary || settings.inflation) return std::nullopt;
    return "cost_scale changes nothing, as a trinary map's grey levels are ignored; it needs 'inflation:', "
           "or "
           "the map's mode to be scale or raw";
  }
  const auto is_grey = [](std::uint8_t occupancy) { return occupancy > 0 && occupancy < RosMap::occupied; };
  if (std::ranges::none_of(occupancies, is_grey)) return std::nullopt;
  return "grey levels are ignored, so partly occupied cells cost the same as free ones; 'cost_scale: 2' "
         "weighs them";
}

std::string open_point_hint(double x, double y, const WorldFrame& world, GridSize size,
                            const core::Space& space) {
  // Rounded as it is printed, so that the point can be pasted.
  const auto moved = [&](double metres, std::int32_t cells) {
    return std::round((metres + cells * world.resolution) * 1e4) / 1e4;
  };
  const std::optional<Point> nearest = nearest_open_offset([&](Point offset) {
    return space.is_open(world.cell_at(moved(x, offset.x), moved(y, offset.y), size.height));
  });
  if (!nearest) return "; choose another";
  return fmt::format("; the nearest open point is about [{}, {}]", moved(x, nearest->x),
                     moved(y, nearest->y));
}

/// Reads an end in metres. The space must outlive the result.
std::function<Point(const Yaml&)> reader_of_metres(const WorldFrame& world, GridSize size,
                                                   const core::Space& space) {
  return [world, size, &space](const Yaml& end) {
    const std::span<const Yaml> parts = end.tuple(2, end.where().file.empty() ? "X,Y" : "[x, y]");
    const double x = parts[0].number(-1e9, 1e9);
    const double y = parts[1].number(-1e9, 1e9);
    const Point cell = world.cell_at(x, y, size.height);
    if (space.is_open(cell)) return cell;

    const bool is_off_the_map = space.why_off_the_map({cell, cell}).has_value();
    const Point unturned = WorldFrame{world.x, world.y, 0, world.resolution}.cell_at(x, y, size.height);
    const bool fits_unturned =
        is_off_the_map ? !space.why_off_the_map({unturned, unturned}) : space.is_open(unturned);
    const std::string hint = fits_unturned
                                 ? fmt::format(
                                       ". It is {} only without the origin's yaw of {}, which Nav2's costmap "
                                       "ignores; to do the same, set that yaw to 0",
                                       is_off_the_map ? "on the map" : "in an open cell", world.yaw)
                                 : "";
    if (is_off_the_map) {
      end.fail(fmt::format(
          "the point [{}, {}] is off the map, which spans {:g} by {:g} metres from its origin [{}, {}]{}", x,
          y, size.width * world.resolution, size.height * world.resolution, world.x, world.y, hint));
    }
    end.fail(
        fmt::format("the point [{}, {}] is in the blocked cell [{}, {}], which is occupied, unknown, or "
                    "within robot_radius of a wall{}",
                    x, y, cell.x, cell.y, fits_unturned ? hint : open_point_hint(x, y, world, size, space)));
  };
}

SourcedMap read_robot_map(const MapFile& file) {
  CostmapSettings settings = read_costmap_settings(file);
  const Yaml* frame = file.find("frame");
  const bool in_metres = frame != nullptr && frame->choice({"cells", "world"}) == 1;
  const RosMap description = RosMap::read(parse_yaml(file.bytes(), file.name()));
  settings.resolution = description.frame.resolution;

  SourcedMap map;
  const std::filesystem::path image_file = find_image(file, description.image, map.notes);
  GreyImage image = decode_image(file.files->read(image_file), image_file.string());
  std::vector<std::uint8_t> cells = description.occupancies(image);
  image.pixels = std::vector<GreyImage::Pixel>();
  if (std::optional<std::string> note = note_on_grey_levels(description, cells, settings))
    map.notes.push_back(std::move(*note));

  std::vector<bool> occupied(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] == RosMap::occupied) occupied[i] = true;
  }
  GridOptions options = file.options;
  options.measure_options.resolution = settings.resolution;
  Grid grid = costs_of(cells, image.size, settings).grid(image.size, options.rules, map.notes);
  map.layers = {options.space_on(std::move(grid), std::move(occupied))};
  if (in_metres) map.read_end = reader_of_metres(description.frame, image.size, *map.layers.front());
  return map;
}

}  // namespace

MapFormat robot_map_format() {
  return {.name = "a ROS map",
          .endings = {".yaml", ".yml"},
          .keys = {"frame", "unknown", "robot_radius", "cost_scale", "inflation"},
          .read = read_robot_map};
}

}  // namespace starbench::input
