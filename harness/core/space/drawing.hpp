#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/core/space/scene.hpp"
#include "harness/support/canvas.hpp"

namespace starbench::core {

enum class NodeMark : std::uint8_t { untouched, open, closed };

/// One answer to draw.
struct Picture {
  struct Expansion {
    Point node;
    /// Its cost at the time: from the start, or backward from the goal.
    std::optional<double> g;
    bool backward = false;
  };

  /// Plain text, to stand above the drawing.
  std::string title;
  /// It may be illegal, off the map or empty.
  Path path;
  /// By node, or empty.
  std::span<const NodeMark> marks;
  /// In order, for a drawing that `lists_expansions`. It may be empty.
  std::vector<Expansion> expansions;
};

/// How a space looks. This class serves any space, from its step graph; a space that knows better derives
/// from it. The space must outlive it.
class Drawing {
 public:
  explicit Drawing(const Space& space) : space_(space) {}
  virtual ~Drawing() = default;

  /// For a terminal, ending with a line break. By default it lists a small map's steps, then each answer.
  virtual std::string text(Query query, std::span<const Picture> pictures, Canvas canvas) const;
  /// Whether `text` reads the pictures' `expansions`, which are dear to record, in place of their `marks`.
  virtual bool lists_expansions() const { return true; }

  /// For figures and pages. A map with no shape of its own may be arranged from `start`. By default its
  /// nodes stand in a ring.
  virtual Scene scene(Point start) const;

 protected:
  const Space& space() const { return space_; }
  /// The space's steps as links between nodes at those positions.
  Scene network_scene(std::vector<Position> positions, std::vector<std::string> names) const;
  /// The words, with the middle left out if there are many.
  static std::string listed(std::vector<std::string> words, std::string_view separator);
  std::string path_text(const Path& path) const;

 private:
  std::string steps_text() const;

  const Space& space_;
};

}  // namespace starbench::core
