#pragma once

#include <functional>
#include <optional>
#include <string>

#include "harness/views/play/http/server.hpp"
#include "harness/views/play/map_query.hpp"
#include "harness/views/solve/solved_query.hpp"

namespace starbench::views {

/// The page to draw on, and the answers to its calls. It keeps nothing of a drawing: each call brings the
/// whole of it, and meets planners that have just been started, as in `solve`.
class Playground {
 public:
  /// Gives the failing rows their causes. It may take seconds.
  using Explain = std::function<void(const core::Experiment&, SolvedQuery&)>;

  /// The page opens on `opening`, or on a map of its own if the suite has no instance, and chooses variants
  /// if `opening` has none. The suite and the registry must outlive it. Throws InputError if that map is too
  /// large.
  Playground(const core::Experiment& suite, const QueryChoice& opening, const Registry& registry,
             Explain explain);

  const std::string& page() const { return page_; }

  /// Safe from any thread. The body is JSON with a map, as MapQueryReader reads it, and `variants`.
  ///
  ///     map     the map's shapes, ends and rules; it needs no variants
  ///     search  the answers and their searches
  ///     cause   the same, with the likely cause of each failure
  ///     suite, replay   a file to save
  ///
  /// What the user can mend, such as half a formula, is answered with `{error: TEXT}`.
  HttpReply call(const std::string& name, const std::string& body) const;

 private:
  HttpReply answer(const std::string& name, const nlohmann::json& request) const;
  core::Experiment experiment_on(const MapQuery& map_query, const nlohmann::json& variants) const;

  const core::Experiment& suite_;
  const Registry& registry_;
  Explain explain_;
  MapQueryReader reader_;
  std::string page_;
};

}  // namespace starbench::views
