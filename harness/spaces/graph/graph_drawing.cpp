#include "harness/core/space/drawing.hpp"
#include "harness/spaces/graph/graph_layout.hpp"
#include "harness/spaces/graph/graph_space.hpp"

namespace starbench::spaces {
namespace {

class GraphDrawing final : public core::Drawing {
 public:
  explicit GraphDrawing(const GraphSpace& space) : Drawing(space), graph_space_(space) {}

  core::Scene scene(Point start) const override {
    const std::vector<std::string>& names = graph_space_.names();
    return network_scene(lay_out(graph_space_.graph(), Graph::node(start), names), names);
  }

 private:
  const GraphSpace& graph_space_;
};

}  // namespace

std::unique_ptr<core::Drawing> GraphSpace::drawing() const { return std::make_unique<GraphDrawing>(*this); }

}  // namespace starbench::spaces
