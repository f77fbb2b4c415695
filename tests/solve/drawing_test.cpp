#include "harness/core/space/drawing.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "harness/spaces/catalogue.hpp"

namespace starbench {
namespace {

std::shared_ptr<const core::Space> open_map(Moves moves) {
  return spaces::space_of(Grid(5, 4, std::vector<std::uint8_t>(20, 1), {.moves = moves}));
}

TEST(Drawing, ASpaceWithNoneOfItsOwnShowsItsSteps) {
  const auto space = spaces::space_of(Grid(2, 2, {1, 1, 0, 1}, {.moves = Moves::four}));
  const core::Drawing drawing(*space);
  const core::Picture picture{.title = "mine", .path = {{0, 0}, {1, 0}}};
  EXPECT_EQ(drawing.text({{0, 0}, {1, 0}}, std::span(&picture, 1), {}),
            "edges, each way (cost)\n  [0, 0] - [1, 0] (1)\n  [1, 0] - [1, 1] (1)\n\n"
            "mine\n  path      [0, 0] > [1, 0]\n");
  const core::Scene scene = drawing.scene({0, 0});
  EXPECT_EQ(scene.network.links.size(), 2);
  EXPECT_EQ(scene.network.names.at(3), "[1, 1]");
  EXPECT_EQ(scene.locate({1, 1}), scene.network.positions.at(3));
  EXPECT_EQ(scene.locate({7, 0}), std::nullopt);
}

TEST(Drawing, TilesCoverTheirOwnOutlinesAndFitTheSheet) {
  for (const Moves moves : spaces::all_moves()) {
    SCOPED_TRACE(name_of(moves));
    const auto space = open_map(moves);
    const core::Scene scene = space->drawing()->scene({0, 0});
    const core::Tiling tiling = scene.tiling.value_or(core::Tiling());
    ASSERT_EQ(tiling.cells.size(), 20);
    for (std::size_t index = 0; index < tiling.cells.size(); ++index) {
      const Position centre = tiling.centre(tiling.tile(index));
      for (const Position corner : tiling.outline) {
        const Position inside{centre.x + 0.99 * corner.x, centre.y + 0.99 * corner.y};
        EXPECT_EQ(tiling.tile_at(inside), tiling.tile(index));
        EXPECT_NE(tiling.tile_at({centre.x + 1.01 * corner.x, centre.y + 1.01 * corner.y}),
                  tiling.tile(index));
        EXPECT_TRUE(inside.x > 0 && inside.y > 0 && inside.x < scene.width && inside.y < scene.height);
      }
    }
  }
}

}  // namespace
}  // namespace starbench
