#include "algorithms/jump_points/scanner.hpp"

#include <algorithm>

#include "algorithms/domain/step_distance.hpp"

namespace starbench::jump_points {

Scanner::Scanner(const Grid& grid, const BitRows& rows, Sieve sieve, Pruning pruning)
    : rows_(rows), sieve_(sieve) {
  const auto shortest = [](const auto* kind) {
    return kind == nullptr ? std::uint32_t{BitRows::longest_sweep + 1} : kind->shortest_sweep;
  };
  shortest_sieved_ = std::visit(shortest, sieve);

  const NeighbourRules& rules = rows.rules();
  for (Heading arrival = 0; arrival < followed_.size(); ++arrival)
    followed_[arrival] = rules.followed[pruning == Pruning::none ? no_heading : arrival].data();

  const StepDistance cost(grid);
  for (Heading sweep = 0; sweep < steps.size(); ++sweep) {
    const std::array runs{turned(sweep, -rules.branch_angle), turned(sweep, rules.branch_angle), sweep};
    for (const Turn turn : {left, right, onward}) {
      const Heading run = runs[turn];
      layouts_[sweep][turn] = rows.layout(run);
      courses_[course_of(sweep, turn)] = {
          .sweep_step = pack(steps[sweep]),
          .run_step = pack(steps[run]),
          .sweep_cost = cost(steps[sweep]),
          .run_cost = cost(steps[run]),
          .stride = static_cast<std::int32_t>(rows.layout(run).across(steps[sweep])),
          .arrival = run};
    }
  }
}

template <class Kind>
Scanner::Entry* Scanner::scan(const Kind* sieve, Point origin, Fan fan, Entry* end) const {
  const Heading sweep = fan.sweep();
  const Stop stop = rows_.scan(layouts_[sweep][onward].bit(origin));
  end = note(end, course_of(sweep, onward) * one_course, stop);
  if (stop.distance() < shortest_sieved_) return scan_all_branches(origin, fan, stop.distance(), end);
  return scan_candidates(sieve, origin, fan, stop.distance(), end);
}

Scanner::Entry* Scanner::scan_all_branches(Point origin, Fan fan, std::uint32_t length, Entry* end) const {
  const Heading sweep = fan.sweep();
  std::int64_t left_bit = layouts_[sweep][left].bit(origin);
  std::int64_t right_bit = layouts_[sweep][right].bit(origin);
  Entry so_far = course_of(sweep, left) * one_course;
  end = note(end, so_far, rows_.scan(left_bit), fan.first_runs());
  end = note(end, so_far + right * one_course, rows_.scan(right_bit), fan.first_runs() >> 1);

  const std::int64_t left_stride = courses_[course_of(sweep, left)].stride;
  const std::int64_t right_stride = courses_[course_of(sweep, right)].stride;
  const Entry last = so_far + length * one_sweep_step;
  while ((so_far += one_sweep_step) != last) {
    end = note(end, so_far, rows_.scan(left_bit += left_stride));
    end = note(end, so_far + right * one_course, rows_.scan(right_bit += right_stride));
  }
  return end;
}

template <class Kind>
Scanner::Entry* Scanner::scan_candidates(const Kind* sieve, Point origin, Fan fan, std::uint32_t length,
                                         Entry* end) const {
  constexpr std::uint32_t steps_at_once = BitRows::window_bits / 2;
  const Heading sweep = fan.sweep();
  const std::array bits{layouts_[sweep][left].bit(origin), layouts_[sweep][right].bit(origin)};
  std::uint64_t followed = ~std::uint64_t{3} | fan.first_runs();
  for (std::uint32_t first = 0; first < length; first += steps_at_once, followed = ~std::uint64_t{0}) {
    const std::uint64_t in_sweep = (std::uint64_t{1} << 2 * std::min(length - first, steps_at_once)) - 1;
    for (std::uint64_t rest = sieve->candidates(origin, sweep, first, followed & in_sweep); rest != 0;
         rest &= rest - 1) {
      const std::uint32_t branch = std::countr_zero(rest);
      const std::int64_t swept = first + branch / 2;
      const std::uint32_t course = course_of(sweep, branch % 2);
      const std::int64_t bit = bits[branch % 2] + swept * courses_[course].stride;
      end = note(end, course * one_course + swept * one_sweep_step, rows_.scan(bit));
    }
  }
  return end;
}

template <class Kind>
[[gnu::noinline, gnu::flatten]] Scanner::Entry* Scanner::scan_fans(const Kind* sieve, Point cell, Fans fans) {
  Entry* end = found_.data();
  for (; fans != 0; fans >>= 8) end = scan(sieve, cell, Fan{fans}, end);
  return end;
}

std::span<const Scanner::Entry> Scanner::from(Point cell, Fans fans) {
  return {found_.data(), std::visit([&](const auto* sieve) { return scan_fans(sieve, cell, fans); }, sieve_)};
}

std::span<const Jump> Scanner::jumps_from(Point cell, Fans fans) {
  const std::span<const Entry> entries = from(cell, fans);
  std::ranges::transform(entries, jumps_.begin(), [&](Entry entry) { return jump(pack(cell), entry); });
  return {jumps_.data(), entries.size()};
}

}  // namespace starbench::jump_points
