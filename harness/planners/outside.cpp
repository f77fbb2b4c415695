#include "harness/planners/outside.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "harness/planners/failure.hpp"
#include "harness/planners/process.hpp"
#include "harness/planners/process_tree.hpp"
#include "harness/planners/protocol.hpp"
#include "harness/spaces/catalogue.hpp"
#include "harness/support/clock.hpp"
#include "harness/support/text.hpp"

namespace starbench::planners {
namespace {

constexpr double seconds_for_a_late_line = 0.2;

/// A planner that is slower than this is left to meet its timeouts in the run.
double patience_at_start(const core::PlannedVariant& variant) {
  return std::min(variant.prepare_timeout_seconds, 10.0);
}

/// Room for a path through every node, spaced out generously.
std::size_t longest_reply(const core::Space& space) {
  return std::min((std::size_t{1} << 22) + std::size_t{64} * node_count(space.domain()),
                  std::size_t{1} << 28);
}

std::string reason_with_errors(const PlannerFailure& failure, std::optional<PlannerProcess>& process) {
  const std::string tail = process ? process->error_tail() : "";
  return failure.what() + (tail.empty() ? "" : "; standard error: " + tail);
}

[[noreturn]] void refuse_terrain(const core::PlannedVariant& variant) {
  throw InputError(variant.where, variant.name +
                                      R"( does not acknowledge terrain; have it use each map's "weights" )"
                                      R"(and reply {"ready":true,"weights":true}, or remove the terrain)");
}

class OutsidePlanner final : public core::Planner {
 public:
  explicit OutsidePlanner(const core::PlannedVariant& variant) : variant_(variant) {}

  ~OutsidePlanner() override {
    if (process_) process_->finish();
  }

  Readiness prepare(const core::Space& space, PreparedMap& /*map*/, const Variant& /*variant*/) override {
    space_ = &space;
    previous_.reset();
    try {
      return {{.time_ns = send_map()}};
    } catch (const PlannerFailure& failure) {
      return {.fault = end_for(
                  PlannerFailure(failure.status, fmt::format("on the map message, {}", failure.what())))};
    }
  }

  std::optional<Update> change(const core::Space& space, std::span<const CellChange> changes) override {
    // Only a map with terrain comes with weights.
    if (!takes_changes_ || space.traits().uniform != space_->traits().uniform) return std::nullopt;
    space_ = &space;
    try {
      Update update;
      const std::vector<Rectangle> rectangles = rectangles_around(changes);
      for (const Rectangle& cells : rectangles)
        update.time_ns += tell(change_message(space, cells, &cells != &rectangles.back())).second;
      return update;
    } catch (const PlannerFailure& failure) {
      return Update{.fault = end_for(PlannerFailure(failure.status,
                                                    fmt::format("on a change message, {}", failure.what())))};
    }
  }

  void answer(Query query, core::Answer& answer, Observer* /*observer*/) override {
    try {
      ask(query, answer);
    } catch (const PlannerFailure& failure) {
      answer = {.fault = end_for(failure)};
    }
  }

  bool is_usable() const override { return process_.has_value(); }

  std::optional<std::uint64_t> working_bytes() override {
    has_measured_memory_ = true;
    return process_ ? peak_resident_bytes(process_->keeper()) : std::nullopt;
  }

  std::optional<core::ProcessorUse> processor_use() const override {
    return process_ ? processor_use_of(process_->keeper()) : std::nullopt;
  }

 private:
  core::Fault end_for(const PlannerFailure& failure) {
    core::Fault fault{failure.status, reason_with_errors(failure, process_)};
    process_.reset();
    return fault;
  }

  /// Returns the time that the planner took over it.
  std::int64_t send_map() {
    std::string message = map_message(*space_, variant_.outside.value().params);
    if (!process_) {
      process_.emplace(*variant_.outside);
      // Starting the interpreter and importing a module are no preprocessing of a function's.
      if (variant_.outside->is_function) {
        process_->await_first_read(patience_at_start(variant_));
        assert(message.starts_with('{'));
        message.erase(0, 1);
      }
    }
    if (std::exchange(has_measured_memory_, false)) forget_peak_memory(process_->keeper());
    const auto [reply, time_ns] = tell(message);
    if (!space_->traits().uniform && !reply.uses_weights) refuse_terrain(variant_);
    takes_changes_ = reply.takes_changes;
    return time_ns;
  }

  /// Sends a map or a change. Returns the reply, and how long it took to come.
  std::pair<MapReply, std::int64_t> tell(const std::string& message) {
    PlannerProcess& process = process_.value();
    const std::int64_t began = now_ns();
    const std::string_view reply = process.exchange(message, variant_.prepare_timeout_seconds,
                                                    longest_reply(*space_), std::exchange(first_notice_, {}));
    const std::int64_t time_ns = now_ns() - began;
    const MapReply read = reader_.read_ready(reply);
    process.expect_silence(0);
    if (read.refusal) {
      throw Refusal(
          fmt::format("{}{} declines a map: {}", variant_.where.prefix(), variant_.name, *read.refusal));
    }
    return {read, time_ns};
  }

  void ask(Query query, core::Answer& answer) {
    PlannerProcess& process = process_.value();
    const std::string message = query_message(*space_, query);
    const std::int64_t began = now_ns();
    const std::string_view reply =
        process.exchange(message, variant_.timeout_seconds, longest_reply(*space_));
    const std::int64_t round_trip_ns = now_ns() - began;
    reader_.read_answer(reply, *space_, query, answer);
    answer.round_trip_ns = round_trip_ns;

    // An extra line that came late would put every later reply against the wrong query.
    const core::Path& path = answer.result.waypoints;
    const auto joins = [&path](Query ends) {
      return !path.empty() && path.front() == position_of(ends.start) &&
             path.back() == position_of(ends.goal);
    };
    const bool may_be_out_of_step = previous_ && joins(*previous_) && !joins(query);
    process.expect_silence(may_be_out_of_step ? seconds_for_a_late_line : 0);
    if (may_be_out_of_step) process_.reset();
    previous_ = query;
  }

  const core::PlannedVariant& variant_;
  const core::Space* space_ = nullptr;
  std::optional<PlannerProcess> process_;
  ReplyReader reader_;
  /// A planner that forgets to flush would otherwise look like starbench hanging.
  std::string first_notice_ = fmt::format(
      "{} has not replied to its first map yet, and has {} s in all. Unless it is preprocessing, check that "
      "it flushes its output after each line.",
      printable(variant_.name), variant_.prepare_timeout_seconds);
  std::optional<Query> previous_;
  bool has_measured_memory_ = false;
  bool takes_changes_ = false;
};

/// Only a clear yes to the map and no to its weights counts. Any other trouble shows in the run.
bool ignores_terrain(const core::PlannedVariant& variant) {
  const auto space = spaces::space_of(Grid(2, 2, {1, 2, 1, 1}, {}, {1, 2}));
  try {
    PlannerProcess process(variant.outside.value());
    const MapReply reply = ReplyReader().read_ready(process.exchange(
        map_message(*space, variant.outside->params), patience_at_start(variant), longest_reply(*space)));
    process.finish();
    return !reply.refusal && !reply.uses_weights;
  } catch (const PlannerFailure&) {
    return false;
  }
}

void check_starts(const core::PlannedVariant& variant) {
  std::optional<PlannerProcess> process;
  try {
    process.emplace(variant.outside.value()).await_first_read(patience_at_start(variant));
  } catch (const PlannerFailure& failure) {
    throw InputError(variant.where, fmt::format("{} cannot start, so check its command and cwd: {}",
                                                variant.name, reason_with_errors(failure, process)));
  }
}

}  // namespace

std::unique_ptr<core::Planner> make_outside_planner(const core::PlannedVariant& variant) {
  return std::make_unique<OutsidePlanner>(variant);
}

void check_planners_start(const core::Experiment& experiment) {
  const bool on_terrain = std::ranges::any_of(
      experiment.instances, [](const core::Instance& instance) { return !instance.traits.uniform; });
  for (const core::PlannedVariant& variant : experiment.variants) {
    if (!variant.outside) continue;
    check_starts(variant);
    if (on_terrain && ignores_terrain(variant)) refuse_terrain(variant);
  }
}

}  // namespace starbench::planners
