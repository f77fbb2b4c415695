#pragma once

#include <algorithm>
#include <cassert>
#include <limits>
#include <span>
#include <vector>

#include "algorithms/levels/frontier.hpp"
#include "algorithms/support/bits.hpp"
#include "algorithms/support/bytes.hpp"
#include "algorithms/support/prefetch.hpp"

namespace starbench {

/// The best known path to each cell of a uniform grid, in one word a cell:
///
///     base + g (59 bits) | closed (1) | the direction of the step that reached it (3)
///
/// The base falls before each search, so what earlier ones left looks dearer than any path and needs no
/// clearing. Walls hold 0, which no path beats. A closed cell must have its least g, so h must be consistent.
class CellTree {
 public:
  explicit CellTree(MapAccess& map)
      : grid_(map.grid()),
        legal_(GridMoves::of(map).data()),
        steps_(grid_),
        straight_(static_cast<Word>(steps_.straight) << flag_bits),
        diagonal_(static_cast<Word>(steps_.diagonal) << flag_bits),
        outer_row_{diagonal_, straight_, diagonal_},
        middle_row_{straight_, 0, straight_},
        width_(grid_.width()),
        words_(grid_.size() + 2 * margin()),
        cells_(words_.data() + margin()) {
    forget_all();
  }
  CellTree(CellTree&&) noexcept = default;

  /// Forgets the last search.
  void begin(NodeId root) {
    const Word dearest_path = (grid_.open_cells() + 1) * diagonal_;
    if (base_ < 2 * dearest_path) forget_all();
    assert(base_ >= 2 * dearest_path && "the base must stay above the walls");
    unreached_ = base_;
    base_ -= dearest_path;
    cells_[root] = base_;
  }
  void repair(std::span<const Point> changed) {
    for (const Point cell : changed) cells_[grid_.node(cell)] = blank_word(grid_.open(cell));
  }

  /// The cell must not be a wall.
  bool is_reached(NodeId cell) const { return cells_[cell] < unreached_; }
  /// For these two, it must have been reached.
  bool is_closed(NodeId cell) const { return (cells_[cell] & closed) != 0; }
  Cost g(NodeId cell) const {
    assert(is_reached(cell));
    return static_cast<Cost>((cells_[cell] - base_) >> flag_bits) * steps_.unit;
  }

  void close(NodeId cell) {
    assert(is_reached(cell) && !is_closed(cell));
    cells_[cell] |= closed;
  }

  /// Gives each neighbour the path through `cell` if that is cheaper, and then calls
  /// `reach(direction, neighbour, is_new)`. Returns the number of neighbours.
  template <const PushOrder& order, class Reach>
  std::size_t expand(NodeId cell, Reach reach) {
    // Copies, as the stores below could otherwise be taken to change them.
    const std::ptrdiff_t width = width_;
    const Word unreached = unreached_;
    Word* const here = cells_ + cell;
    const unsigned legal = legal_[cell];
    // With all its flags set, an offer is below a word only if its g is.
    const Word straight_offer = (*here | flags) + straight_;
    const Word diagonal_offer = (*here | flags) + diagonal_;
    prefetch_around(cell);
#pragma GCC unroll 8
    for (const std::size_t d : order) {
      const std::ptrdiff_t offset = directions[d].y * width + directions[d].x;
      const Word offer = is_diagonal(d) ? diagonal_offer : straight_offer;
      const Word old = here[offset];
      if (offer >= old || (legal >> d & 1) == 0) continue;
      here[offset] = offer - flags + static_cast<Word>(d);
      reach(d, static_cast<NodeId>(cell + offset), old >= unreached);
    }
    return bits_in_byte[legal];
  }

  struct Expansion {
    std::size_t neighbours;
    /// Those that had not been reached.
    std::size_t new_cells;
    /// Bit d says that the step in `directions[d]` gave a cheaper path.
    std::uint8_t improved;
  };

  /// `close` and `expand`, with each row of the cell's 3x3 block as a vector, and so with no branch to guess
  /// wrongly. It pays only with AVX2, and if the next cell to be expanded lies elsewhere, as in Dijkstra. A*
  /// would wait for these stores.
  Expansion expand_at_once(NodeId cell) {
    const std::ptrdiff_t width = width_;
    const Word unreached = unreached_;
    const Word legal = legal_[cell];
    Word* const here = cells_ + cell;
    const Word g = *here & ~flags;
    prefetch_around(cell);

    // One sum gathers both results: the directions' bits, and above them a count.
    constexpr Word one_new_cell = 256;
    Row sums{};
    const auto relax = [&](Word* middle, const Row& steps, const Row& direction, const Row& bit,
                           const Row& marks) {
      Row& row = *reinterpret_cast<Row*>(middle - 1);
      const Row offer = g + steps;
      const Row is_improved = ((offer | flags) < row) & ((bit & legal) > 0);
      sums += is_improved & (bit + ((row >= unreached) & one_new_cell));
      row = (is_improved ? offer + direction : row) | marks;
    };
    relax(here - width, outer_row_, Row{0, 1, 2}, Row{1 << 0, 1 << 1, 1 << 2}, Row{});
    relax(here, middle_row_, Row{3, 0, 4}, Row{1 << 3, 0, 1 << 4}, Row{0, closed, 0});
    relax(here + width, outer_row_, Row{5, 6, 7}, Row{1 << 5, 1 << 6, 1 << 7}, Row{});
    const auto sum = static_cast<std::size_t>(sums[0] + sums[1] + sums[2]);
    return {bits_in_byte[legal], sum / one_new_cell, static_cast<std::uint8_t>(sum % one_new_cell)};
  }

  /// Starts to fetch the words that expanding the cell's neighbours will need.
  void prefetch_around(NodeId cell) const {
    for (const std::ptrdiff_t ahead : {2 * width_, -2 * width_, std::ptrdiff_t{6}, std::ptrdiff_t{-6}})
      prefetch_line(cells_ + cell + ahead);
  }

  /// Calls `visit` for `cell` and each ancestor, up to `root`.
  template <class Visit>
  void walk_to_root(Point cell, Point root, Visit visit) const {
    for (visit(cell); cell != root; visit(cell)) {
      const Point step = directions[cells_[grid_.node(cell)] & direction_mask];
      cell = {cell.x - step.x, cell.y - step.y};
    }
  }

  std::size_t bytes() const { return bytes_of(words_); }

 private:
  using Word = std::int64_t;
  /// Three cells side by side, and a fourth that only fills the vector. A comparison gives all ones or none.
  using Row [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = Word;
  static constexpr int flag_bits = 4;
  static constexpr Word direction_mask = 7;
  static constexpr Word closed = 8;
  static constexpr Word flags = closed | direction_mask;

  static Word blank_word(bool open) { return open ? std::numeric_limits<Word>::max() : 0; }
  /// Walls before and after the cells, so that no look at a neighbour needs a bounds check.
  std::ptrdiff_t margin() const { return 2 * width_ + 6; }

  void forget_all() {
    base_ = blank_word(true) & ~flags;
    std::ranges::transform(grid_.cells(), cells_, [](std::uint8_t cell) { return blank_word(cell != 0); });
  }

  const Grid& grid_;
  const std::uint8_t* legal_;
  ReducedSteps steps_;
  /// What a step adds to a word.
  Word straight_;
  Word diagonal_;
  /// The same for the rows of a 3x3 block.
  Row outer_row_;
  Row middle_row_;
  std::ptrdiff_t width_;
  std::vector<Word> words_;
  Word* cells_;
  Word base_ = 0;
  /// The last search's base. This one's words are all below it.
  Word unreached_ = 0;
};

}  // namespace starbench
