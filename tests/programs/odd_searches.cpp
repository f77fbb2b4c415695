// The whole command line, with searches that are deliberately broken or slow.

#include <chrono>
#include <thread>

#include "harness/cli/main.hpp"

namespace starbench {
namespace {

using namespace std::chrono_literals;

/// Changes a right answer. `asked` counts the queries that this searcher has had, from 1.
using Twist = std::function<void(Query query, std::vector<Point>& path, int asked)>;

class Twisted final : public Searcher {
 public:
  Twisted(std::unique_ptr<Searcher> honest, Twist twist)
      : honest_(std::move(honest)), twist_(std::move(twist)) {}

  void search(Query query, SearchResult& result, Observer* observer) override {
    honest_->search(query, result, observer);
    twist_(query, result.path, ++asked_);
  }

 private:
  std::unique_ptr<Searcher> honest_;
  Twist twist_;
  int asked_ = 0;
};

struct Index {
  static std::size_t bytes() { return 5000; }
};

/// `preparing` is how long it takes to preprocess a map.
void add(Registry& registry, const std::string& name, const Twist& twist,
         std::chrono::milliseconds preparing = 0ms) {
  const auto make = [=](const Settings&, MapAccess& map, const Registry& all) -> std::unique_ptr<Searcher> {
    if (preparing > 0ms) {
      map.shared(name, [preparing] {
        std::this_thread::sleep_for(preparing);
        return Index();
      });
    }
    const Settings astar{{"algorithm", std::string("astar")}};
    return std::make_unique<Twisted>(all.make_searcher(all.resolve(astar, map.domain()), map), twist);
  };
  registry.add(
      Algorithm{{name, "For tests"}, [](Settings&, const Problem&) { return Guarantee::optimal(); }, make});
}

Registry odd_registry() {
  Registry registry = Registry::standard();
  add(registry, "gives-up", [](Query, auto& path, int) { path.clear(); });
  add(registry, "beeline", [](Query query, auto& path, int) { path = {query.start, query.goal}; });
  add(registry, "stops-short", [](Query, auto& path, int) { path.resize(path.size() > 1 ? 1 : 0); });
  add(registry, "dithers", [](Query, auto& path, int) {
    if (path.size() > 1) path.insert(path.begin(), {path[0], path[1]});
  });
  add(registry, "throws", [](Query, auto&, int) { throw std::logic_error("out of \x1b[31m range"); });
  add(registry, "tires", [](Query, auto& path, int asked) {
    if (asked > 2) path.clear();
  });
  add(registry, "slow", [](Query, auto&, int) { std::this_thread::sleep_for(1ms); });
  add(
      registry, "prepares", [](Query, auto&, int) {}, 200ms);
  return registry;
}

}  // namespace
}  // namespace starbench

int main(int argc, char** argv) { return starbench::run_command_line(argc, argv, starbench::odd_registry()); }
