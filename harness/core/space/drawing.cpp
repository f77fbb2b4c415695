#include "harness/core/space/drawing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "harness/core/space/space.hpp"
#include "harness/support/text.hpp"

namespace starbench::core {
namespace {

/// In the order of the nodes that they leave.
std::vector<Network::Link> links_of(const Space& space) {
  const std::unique_ptr<StepGraph> graph = space.step_graph();
  const bool symmetric = space.traits().symmetric;
  std::vector<Network::Link> links;
  std::vector<StepGraph::Step> steps;
  for (NodeId from = 0, count = node_count(space.domain()); from < count; ++from) {
    graph->steps_from(from, steps);
    for (const StepGraph::Step& step : steps) {
      if (!symmetric || from <= step.to) links.push_back({from, step.to, space.length(step.cost)});
    }
  }
  return links;
}

std::string node_text(const Space& space, NodeId node) {
  return space.geometry()->place_text(point_of(space.domain(), node));
}

}  // namespace

std::string Drawing::listed(std::vector<std::string> words, std::string_view separator) {
  constexpr std::size_t most_listed = 60;
  if (words.size() > most_listed) {
    const std::size_t left_out = words.size() - most_listed + 1;
    const auto middle = words.begin() + most_listed / 2;
    *middle = fmt::format("({} more)", with_commas(left_out));
    words.erase(middle + 1, middle + static_cast<std::ptrdiff_t>(left_out));
  }
  return words.empty() ? "none" : fmt::format("{}", fmt::join(words, separator));
}

std::string Drawing::path_text(const Path& path) const {
  std::vector<std::string> places;
  for (const Position place : path) places.push_back(space_.geometry()->place_text(place));
  return listed(std::move(places), " > ");
}

std::string Drawing::steps_text() const {
  constexpr std::size_t most_nodes = 30;
  constexpr std::size_t most_links = 100;
  if (node_count(space_.domain()) > most_nodes) return "";
  const std::vector<Network::Link> links = links_of(space_);
  if (links.size() > most_links) return "";
  if (links.empty()) return "no edges\n\n";
  const bool symmetric = space_.traits().symmetric;
  std::string text = symmetric ? "edges, each way (cost)" : "edges, one way (cost)";
  for (std::size_t i = 0; i < links.size(); ++i) {
    const bool continues = i > 0 && links[i].from == links[i - 1].from;
    text +=
        continues ? "," : fmt::format("\n  {} {}", node_text(space_, links[i].from), symmetric ? '-' : '>');
    text += fmt::format(" {} ({:.10g})", node_text(space_, links[i].to), links[i].weight);
  }
  return text + "\n\n";
}

std::string Drawing::text(Query /*query*/, std::span<const Picture> pictures, Canvas /*canvas*/) const {
  std::vector<std::string> answers;
  for (const Picture& picture : pictures) {
    std::vector<std::string> order;
    for (const auto& [node, g, backward] : picture.expansions) {
      order.push_back(space_.geometry()->place_text(node));
      if (g) order.back() += fmt::format(" ({}g={:.10g})", backward ? "backward, " : "", *g);
    }
    std::string& answer = answers.emplace_back(printable(picture.title) + '\n');
    if (!order.empty()) answer += fmt::format("  expanded  {}\n", listed(std::move(order), ", "));
    answer += fmt::format("  path      {}\n", path_text(picture.path));
  }
  return fmt::format("{}{}", steps_text(), fmt::join(answers, "\n"));
}

Scene Drawing::scene(Point /*start*/) const {
  const NodeId count = node_count(space_.domain());
  const double turn = 2 * std::numbers::pi / count;
  const double radius = std::max(1.0, 1.2 / turn);
  std::vector<Position> positions;
  std::vector<std::string> names;
  for (NodeId node = 0; node < count; ++node) {
    positions.push_back({-radius * std::cos(node * turn), -radius * std::sin(node * turn)});
    names.push_back(node_text(space_, node));
  }
  return network_scene(std::move(positions), std::move(names));
}

Scene Drawing::network_scene(std::vector<Position> positions, std::vector<std::string> names) const {
  constexpr double margin = 0.75;
  const auto [left, right] = std::ranges::minmax(positions, {}, &Position::x);
  const auto [top, bottom] = std::ranges::minmax(positions, {}, &Position::y);
  for (Position& at : positions) at = {at.x - left.x + margin, at.y - top.y + margin};
  std::vector<Network::Link> links = links_of(space_);
  std::erase_if(links, [](const Network::Link& link) { return link.from == link.to; });
  return {.width = right.x - left.x + 2 * margin,
          .height = bottom.y - top.y + 2 * margin,
          .network = {.positions = positions,
                      .names = std::move(names),
                      .links = std::move(links),
                      .directed = !space_.traits().symmetric},
          .locate = [&space = space_, positions](Position place) -> std::optional<Position> {
            const std::optional<Point> node = point_at(place);
            if (!node || !space.is_open(*node)) return std::nullopt;
            return positions[node_of(space.domain(), *node)];
          },
          .size_text = counted(positions.size(), "node")};
}

}  // namespace starbench::core
