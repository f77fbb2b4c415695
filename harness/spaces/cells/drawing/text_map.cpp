#include "harness/spaces/cells/drawing/text_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace starbench::spaces {
namespace {

struct Style {
  char symbol;
  /// From the 256-colour palette, told apart by lightness as well as hue.
  int colour;
  std::string_view meaning;
};

const Style& style_of(TileMark mark) {
  static constexpr std::array<Style, 10> styles{{{'.', 255, ""},
                                                 {'-', 153, "closed"},
                                                 {'o', 33, "open"},
                                                 {'#', 238, "wall"},
                                                 {'*', 208, "path"},
                                                 {'+', 208, "end of a segment"},
                                                 {'!', 203, "first illegal step"},
                                                 {'X', 196, "path on a wall"},
                                                 {'G', 170, "goal"},
                                                 {'S', 35, "start"}}};
  return styles[static_cast<std::size_t>(mark)];
}

std::string on_colour(std::string_view text, int colour) {
  return fmt::format("\x1b[38;5;16;48;5;{}m{}\x1b[0m", colour, text);
}

/// Digits where each can stand for itself, and otherwise letters.
std::string symbols_for(const core::TerrainKey& key) {
  const bool are_digits = std::ranges::all_of(key.bands(), [](const core::TerrainKey::Band& band) {
    return band.least == band.most && band.most == std::floor(band.most) && band.most <= 9;
  });
  std::string symbols;
  char letter = 'a';
  for (const core::TerrainKey::Band& band : key.bands()) {
    const bool is_plain = band.least == 1 && band.most == 1;
    symbols += is_plain ? ' ' : are_digits ? static_cast<char>('0' + band.most) : letter++;
  }
  return symbols.empty() ? " " : symbols;
}

}  // namespace

TextMap::TextMap(const core::Tiling& tiling, core::Box subject, Canvas room)
    : tiling_(tiling),
      key_(tiling),
      terrain_symbols_(symbols_for(key_)),
      colour_(room.colour),
      view_(choose_viewport(tiling, subject, key_.is_needed(), std::max(room.columns, 2), room.rows)),
      halves_(colour_ && view_.block_height > 1) {
  if (halves_) view_.block_height /= 2;
}

/// The strongest mark on the block's open cells, or a wall if most are blocked. A search shows through more
/// walls, or it would vanish in a narrow maze.
TextMap::Block TextMap::background(std::span<const core::NodeMark> marks, Point corner) const {
  Block block;
  int cells = 0;
  int walls = 0;
  for (int y = corner.y; y < corner.y + view_.block_height && y <= view_.box.last.y; ++y) {
    for (int x = corner.x; x < corner.x + view_.block_width && x <= view_.box.last.x; ++x) {
      const std::size_t node = tiling_.index({x, y});
      ++cells;
      if (tiling_.cells[node] == 0) ++walls;
      block.band = std::max(block.band, key_.band_of(tiling_.cells[node]));
      if (marks.empty() || marks[node] == core::NodeMark::untouched) continue;
      block.mark =
          std::max(block.mark, marks[node] == core::NodeMark::open ? TileMark::open : TileMark::closed);
    }
  }
  if (4 * walls >= (block.mark >= TileMark::closed ? 3 : 2) * cells) block.mark = TileMark::wall;
  block.on_wall = walls == cells;
  return block;
}

std::vector<std::string> TextMap::draw(std::span<const core::NodeMark> marks, const MarkedPath& path) {
  std::vector<Block> blocks;
  for (int y = view_.box.first.y; y <= view_.box.last.y; y += view_.block_height) {
    for (int x = view_.box.first.x; x <= view_.box.last.x; x += view_.block_width) {
      blocks.push_back(background(marks, {x, y}));
    }
  }
  for (const auto [tile, mark] : path) {
    const int column = (tile.x - view_.box.first.x) / view_.block_width;
    const int row = (tile.y - view_.box.first.y) / view_.block_height;
    TileMark& there = blocks[row * view_.blocks_across() + column].mark;
    there = std::max(there, mark);
  }
  for (const Block block : blocks) marks_used_.insert(block.mark);
  return lines_of(blocks);
}

int TextMap::colour_of(Block block) const {
  if (block.mark != TileMark::ground || block.band == 0) return style_of(block.mark).colour;
  // From pale yellow to brown. Fewer bands than this leave out the darkest.
  constexpr std::array browns{230, 223, 187, 180, 179, 137, 136, 130};
  const std::size_t stride = std::min<std::size_t>(2, browns.size() / (key_.bands().size() - 1));
  return browns[block.band * stride - 1];
}

std::string TextMap::text_of(Block block, bool is_first_line) const {
  const bool is_blank = !is_first_line || (colour_ && block.mark < TileMark::path);
  const char terrain = block.on_wall || !is_first_line ? ' ' : terrain_symbols_[block.band];
  std::string text(view_.characters_per_block, ' ');
  text[0] = is_blank ? ' ' : style_of(block.mark).symbol;
  if (view_.is_roomy()) {
    // `.5` would read as a half.
    if (text[0] == '.' && terrain != ' ') text[0] = '~';
    text[1] = block.mark == TileMark::wall ? text[0] : terrain;
  } else if (block.mark == TileMark::ground && terrain != ' ') {
    text[0] = terrain;
  }
  if (!colour_) return text;
  if (terrain == ' ' || !view_.is_roomy()) return on_colour(text, colour_of(block));
  return on_colour(text.substr(0, 1), colour_of(block)) +
         on_colour(text.substr(1, 1), colour_of({.band = block.band})) +
         on_colour(text.substr(2), colour_of(block));
}

std::string TextMap::stacked(Block upper, Block lower) const {
  if (std::max(upper.mark, lower.mark) > TileMark::bend)
    return text_of(upper.mark > lower.mark ? upper : lower);
  return fmt::format("\x1b[38;5;{};48;5;{}m▀\x1b[0m", colour_of(upper), colour_of(lower));
}

std::vector<std::string> TextMap::lines_of(const std::vector<Block>& blocks) const {
  const int across = view_.blocks_across();
  const int down = view_.blocks_down();
  const auto is_shifted = [this](double stagger, int line) {
    return view_.is_roomy() && stagger != 0 && (stagger > 0) == (line % 2 == 1);
  };
  const int tall = view_.lines_per_block;
  std::vector<std::string> lines;
  for (int y = 0; y < down * tall + tall / 2; y += halves_ ? 2 : 1) {
    const bool is_indented = is_shifted(tiling_.stagger.x, view_.box.first.y + y);
    std::string& line = lines.emplace_back(is_indented ? view_.characters_per_block / 2 : 0, ' ');
    for (int x = 0; x < across; ++x) {
      const int own_y = y - (is_shifted(tiling_.stagger.y, view_.box.first.x + x) ? 1 : 0);
      if (own_y < 0 || own_y >= down * tall) {
        line.append(view_.characters_per_block, ' ');
        continue;
      }
      const Block block = blocks[own_y / tall * across + x];
      line += halves_ ? stacked(block, blocks[std::min(y + 1, down - 1) * across + x])
                      : text_of(block, own_y % tall == 0);
    }
  }
  // Without colour, the lower halves of the last cells are blank.
  if (tall > 1 && !colour_) lines.pop_back();
  return lines;
}

std::string TextMap::terrain_legend(Query query) const {
  std::vector<std::string> entries;
  for (std::size_t band = 0; band < key_.bands().size(); ++band) {
    const char symbol = terrain_symbols_[band];
    const std::string sample = colour_ ? on_colour(std::string{symbol, ' '}, colour_of({.band = band}))
                               : symbol == ' ' ? "unmarked"
                                               : std::string{symbol};
    entries.push_back(fmt::format("{} {}", sample, key_.bands()[band].label()));
  }
  std::string text = fmt::format("Terrain: {}\n", fmt::join(entries, "   "));
  const auto is_open = [this](Point end) { return tiling_.contains(end) && !tiling_.is_wall(end); };
  if (!is_open(query.start) || !is_open(query.goal)) return text;
  const auto under = [this](Point end) { return tiling_.multiplier(tiling_.index(end)); };
  return text + fmt::format("S is on ×{:.6g} and G on ×{:.6g}.\n", under(query.start), under(query.goal));
}

std::string TextMap::legend(Query query) const {
  std::vector<std::string> entries;
  for (auto mark = marks_used_.rbegin(); mark != marks_used_.rend() && *mark != TileMark::ground; ++mark) {
    const Style& style = style_of(*mark);
    const std::string sample =
        colour_ ? on_colour(std::string{*mark < TileMark::path ? ' ' : style.symbol, ' '}, style.colour)
                : std::string{style.symbol};
    entries.push_back(fmt::format("{} {}", sample, style.meaning));
  }
  std::string text = fmt::format("{}\n", fmt::join(entries, "   "));
  if (key_.is_needed()) text += terrain_legend(query);
  if (view_.box != core::Box{{0, 0}, {tiling_.columns - 1, tiling_.rows - 1}}) {
    text += fmt::format("Showing x {} to {} and y {} to {} of the {}x{} map.\n", view_.box.first.x,
                        view_.box.last.x, view_.box.first.y, view_.box.last.y, tiling_.columns, tiling_.rows);
  }
  if (view_.block_width * view_.block_height > 1) {
    text += fmt::format("Each mark stands for {}x{} cells.\n", view_.block_width, view_.block_height);
  } else if (tiling_.is_staggered() && !view_.is_roomy()) {
    text += "There is no room to show which cells are pushed aside by half a cell.\n";
  }
  if (tiling_.anchor != Position()) text += "The point [x, y] is the upper left corner of its cell.\n";
  return text;
}

}  // namespace starbench::spaces
