#include "harness/checks/diagnosis/experiments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/text.hpp"

namespace starbench::checks {
namespace {

using Statuses = std::initializer_list<core::Status>;

/// The queries whose replies have one of the statuses, on the same map.
core::Probe failing_part(const Transcript& transcript, Statuses statuses) {
  core::Probe part{transcript.space};
  for (const Reply& reply : transcript.replies) {
    if (std::ranges::count(statuses, reply.status) > 0) part.queries.push_back(reply.query);
  }
  return part;
}

/// Nothing if it could not be asked.
std::optional<bool> fails_with(Prober& prober, const core::Probe& probe, Statuses statuses) {
  const Transcript transcript = prober.ask(probe);
  if (transcript.replies.empty()) return std::nullopt;
  return !failing_part(transcript, statuses).queries.empty();
}

/// The evidence, if failures with those statuses need a map that is not square. Walls at the side also cure
/// mistakes about the last row or column, so maps that are cut square must pass too.
std::optional<std::string> needs_oblong_map(Prober& prober, Statuses statuses) {
  constexpr std::size_t maps_to_pad = 8;
  constexpr int maps_to_cut = 40;
  const core::ProbeKit& kit = prober.kit();
  std::vector<core::Probe> failing;
  const auto gather = [&](const auto& transcripts) {
    for (const Transcript& transcript : transcripts) {
      core::Probe part = failing_part(transcript, statuses);
      if (!part.queries.empty()) failing.push_back(std::move(part));
    }
  };
  gather(prober.crashes());
  gather(prober.transcripts());
  if (failing.size() < maps_to_pad ||
      std::ranges::any_of(failing, [&](const core::Probe& probe) { return kit.is_square(*probe.space); })) {
    return std::nullopt;
  }
  std::ranges::stable_sort(failing, {},
                           [](const core::Probe& probe) { return node_count(probe.space->domain()); });
  for (const core::Probe& probe : std::span(failing).first(maps_to_pad)) {
    if (fails_with(prober, probe, statuses) != true ||
        fails_with(prober, {kit.padded_to_square(*probe.space), probe.queries}, statuses) != false) {
      return std::nullopt;
    }
  }
  for (int passed = 0, tries = 0; passed < maps_to_cut; ++tries) {
    try {
      const std::shared_ptr<const core::Space> square = kit.cut_to_square(*prober.next_trial().map->space());
      if (fails_with(prober, {square, square->random_queries(6, tries)}, statuses) != false)
        return std::nullopt;
      ++passed;
    } catch (const Refusal&) {
      // No two cells of what is left are joined.
      if (tries > 4 * maps_to_cut) return std::nullopt;
    }
  }
  return fmt::format(
      "It failed on {} that are not square. Walls that made {} of them square cured them all, and it passed "
      "{} other square maps.",
      counted(failing.size(), "probe map"), maps_to_pad, maps_to_cut);
}

/// Whether it reaches the end of that query of the probe. Nothing if it could not be asked, or timed out.
std::optional<bool> gets_there(Prober& prober, const core::Probe& probe, std::size_t query) {
  const Transcript transcript =
      prober.ask({probe.space, {probe.queries[std::min(query, probe.queries.size() - 1)]}});
  if (transcript.replies.empty() || transcript.has(core::Status::timeout)) return std::nullopt;
  return !gave_up(transcript.replies.front());
}

/// The fewest steps along the passage at which it gives up, given that it does at the end.
std::optional<NodeId> limit_in(Prober& prober, const core::Probe& passage) {
  std::size_t reached = 1;
  std::size_t missed = passage.queries.size() - 1;
  while (missed - reached > 1) {
    const std::size_t middle = (reached + missed) / 2;
    const std::optional<bool> got_there = gets_there(prober, passage, middle);
    if (!got_there) return std::nullopt;
    (*got_there ? reached : missed) = middle;
  }
  return static_cast<NodeId>(missed);
}

/// The steps of a path, well under the limit, that it misses because it must first expand more nodes than
/// that.
std::optional<std::size_t> short_path_missed(Prober& prober, NodeId size, NodeId limit) {
  if (gets_there(prober, prober.kit().node_limit_probes(limit / 8 + 2).hall, 0) != true) return std::nullopt;
  for (const NodeId steps : {size, 2 * size, 4 * size}) {
    const core::Probe hall = prober.kit().node_limit_probes(steps).hall;
    const std::size_t path = hall.space->plain_oracle()->optimal_path(hall.queries.front()).size() - 1;
    if (10 * path < 9 * std::size_t{limit} && gets_there(prober, hall, 0) == false) return path;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ProvedCauses> test_same_ends(Prober& prober) {
  constexpr std::size_t maps_to_ask = 10;
  const std::deque<Transcript>& probes = prober.transcripts();
  const auto has_legal_path = [](const Transcript& probe) {
    return probe.has(core::Status::optimal) || probe.has(core::Status::suboptimal) ||
           probe.has(core::Status::legal);
  };
  if (probes.size() < maps_to_ask ||
      2 * std::ranges::count_if(probes, has_legal_path) <= std::ssize(probes)) {
    return std::nullopt;
  }
  // Where nothing is next to the goal, a search that steps away and back has nowhere to go.
  std::size_t failed = 0;
  for (auto probe = probes.begin(); failed < maps_to_ask; ++probe) {
    if (probe == probes.end()) return std::nullopt;
    const auto found = std::ranges::find(probe->replies, core::Status::optimal, &Reply::status);
    if (found == probe->replies.end()) continue;
    const Transcript transcript = prober.ask({probe->space, {{found->query.goal, found->query.goal}}});
    if (transcript.replies.empty() || transcript.replies.front().ok) return std::nullopt;
    ++failed;
  }
  return ProvedCauses::of(
      {.name = "same-ends",
       .text = "it does not notice that the start is the goal",
       .evidence = fmt::format("It failed all {} such probes, and found other paths.", maps_to_ask),
       .fix = "Return the path of that one point before searching."},
      [](const Failure& failure) { return core::has_same_ends(failure.reply.query); });
}

std::optional<ProvedCauses> test_width_and_height(Prober& prober) {
  using enum core::Status;
  if (!prober.kit().is_square) return std::nullopt;
  // Another mistake may account for the illegal paths, or for the missed ones too.
  std::optional<std::string> evidence = needs_oblong_map(prober, {crash, missed_path, invalid_path});
  if (!evidence) evidence = needs_oblong_map(prober, {crash, missed_path});
  if (!evidence) evidence = needs_oblong_map(prober, {crash});
  if (!evidence) return std::nullopt;
  prober.keep_to_squares();
  return ProvedCauses::of(
      {.name = "width-height",
       .text = "its width and height are mixed up",
       .evidence = *evidence,
       .fix = "Check x against the width and y against the height. A cell is rows[y][x], or y * width + x."},
      [is_square = prober.kit().is_square](const Failure& failure) {
        return failure.reply.status != timeout && !is_square(*failure.space);
      });
}

bool gave_up(const Reply& reply) {
  const auto has = [&reply](Point end) { return std::ranges::count(reply.path, position_of(end)) > 0; };
  return reply.status == core::Status::missed_path || reply.status == core::Status::crash ||
         (reply.status == core::Status::invalid_path && has(reply.query.start) && !has(reply.query.goal));
}

std::optional<ProvedCauses> test_node_limit(Prober& prober, NodeId most_nodes) {
  if (!prober.kit().node_limit_probes) return std::nullopt;
  for (NodeId size = 64; size / 4 <= most_nodes || size == 64; size *= 2) {
    const core::NodeLimitProbes probes = prober.kit().node_limit_probes(size);
    const std::optional<bool> got_there = gets_there(prober, probes.passage, probes.passage.queries.size());
    if (got_there == true) continue;
    const std::optional<NodeId> limit = got_there ? limit_in(prober, probes.passage) : std::nullopt;
    // A mistake about one direction or one part of the map would stop it elsewhere in the turned passage.
    if (!limit || gets_there(prober, probes.turned_passage, *limit - *limit / 8 - 2) != true ||
        gets_there(prober, probes.turned_passage, *limit + *limit / 8 + 2) != false) {
      return std::nullopt;
    }
    const std::optional<std::size_t> short_path = short_path_missed(prober, size, *limit);
    if (!short_path) return std::nullopt;
    // A limit may count the nodes generated, or grow with the map.
    const auto fits = [limit](const core::Space& space, const Reply& reply) {
      return gave_up(reply) && node_count(space.domain()) >= *limit / 8;
    };
    prober.discount([fits](Transcript& transcript) {
      std::erase_if(transcript.replies, [&](const Reply& reply) { return fits(*transcript.space, reply); });
    });
    return ProvedCauses::of(
        {.name = "node-limit",
         .text = "it gives up after a number of nodes",
         .evidence = fmt::format("In a passage with no branch it found a path of {} steps, but none of {}. "
                                 "It also missed one of {} steps that needs a wider search.",
                                 with_commas(*limit - 1), with_commas(*limit), with_commas(*short_path)),
         .fix = "Search until the queue is empty, or let the limit be the number of nodes on the map."},
        [fits](const Failure& failure) { return fits(*failure.space, failure.reply); });
  }
  return std::nullopt;
}

}  // namespace starbench::checks
