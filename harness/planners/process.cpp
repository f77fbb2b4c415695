#include "harness/planners/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <utility>

#include "algorithms/support/cancellation.hpp"
#include "harness/planners/keeper.hpp"
#include "harness/support/deadline.hpp"
#include "harness/support/files.hpp"

namespace starbench::planners {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t error_bytes_kept = 1000;
constexpr double seconds_to_finish = 1;
constexpr double seconds_to_notice = 10;
/// Between polls it looks for a cancellation.
constexpr std::int64_t longest_poll_ms = 100;

bool append_from(int file, std::string& text) {
  std::array<char, 1 << 16> block;
  const ssize_t count = read(file, block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  return count > 0;
}

void drop_leading_blanks(std::string& text) { text.erase(0, text.find_first_not_of(blanks)); }

/// Each thread has a process of the same planner.
void print_once(std::string_view notice) {
  static std::mutex mutex;
  static std::set<std::string> printed;
  const std::scoped_lock lock(mutex);
  if (printed.emplace(notice).second) fmt::print(stderr, "\n{}\n", notice);
}

[[noreturn]] void fail_as_unasked(std::string_view text) {
  throw PlannerFailure(core::Status::crash, fmt::format("it wrote more than one line for a message: {}; {}",
                                                        quoted_output(text), output_advice));
}

}  // namespace

void PlannerProcess::File::close() {
  if (number >= 0) ::close(number);
  number = -1;
}

PlannerProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_file_error("a planner's pipe", "make it");
  read_end.number = ends[0];
  write_end.number = ends[1];
}

PlannerProcess::PlannerProcess(const core::PlannerCommand& planner) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_file_error("a planner's socket", "make it");
  }
  keeper_socket_.number = ends[0];
  File far_end;
  far_end.number = ends[1];
  for (const File* ours : {&input_.write_end, &output_.read_end, &errors_.read_end}) {
    fcntl(ours->number, F_SETFL, O_NONBLOCK);
  }
  const std::array files{input_.read_end.number, output_.write_end.number, errors_.write_end.number,
                         far_end.number};
  keeper_ = planner.start ? planner.start(planner, files) : start_keeper(planner, files);
  far_end.close();
  if (const int error = hear_keeper().value_or(ECHILD); error != 0) {
    stop();
    throw PlannerFailure(core::Status::crash,
                         fmt::format("cannot run '{}' in {}: {}", planner.command.front(),
                                     planner.cwd.string(), std::strerror(error)));
  }
}

PlannerProcess::~PlannerProcess() { stop(); }

void PlannerProcess::stop() {
  // A forked host may hold a copy of our end, so closing it would not be enough.
  shutdown(keeper_socket_.number, SHUT_RDWR);
  keeper_socket_.close();
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<int> PlannerProcess::hear_keeper() const {
  int value = 0;
  ssize_t count = 0;
  while ((count = read(keeper_socket_.number, &value, sizeof value)) < 0 && errno == EINTR) {
  }
  return count == sizeof value ? std::optional(value) : std::nullopt;
}

void PlannerProcess::send_some() {
  const ssize_t count = write(input_.write_end.number, unsent_.data(), unsent_.size());
  if (count > 0) unsent_.remove_prefix(static_cast<std::size_t>(count));
}

bool PlannerProcess::read_output() {
  const bool any = append_from(output_.read_end.number, received_);
  drop_leading_blanks(received_);
  return any;
}

bool PlannerProcess::read_errors() {
  const bool any = append_from(errors_.read_end.number, error_text_);
  if (error_text_.size() > error_bytes_kept) {
    error_text_.replace(0, error_text_.size() - error_bytes_kept + 3, "...");
  }
  return any;
}

void PlannerProcess::pump(std::int64_t deadline) {
  std::array<pollfd, 4> watched{{{output_.read_end.number, POLLIN, 0},
                                 {errors_.read_end.number, POLLIN, 0},
                                 {keeper_socket_.number, POLLIN, 0},
                                 {unsent_.empty() ? -1 : input_.write_end.number, POLLOUT, 0}}};
  const std::int64_t milliseconds = (deadline - now_ns() + 999'999) / 1'000'000;
  poll(watched.data(), watched.size(),
       static_cast<int>(std::clamp<std::int64_t>(milliseconds, 0, longest_poll_ms)));
  if (watched[0].revents != 0) read_output();
  if (watched[1].revents != 0) read_errors();
  if (watched[3].revents != 0) send_some();
  if (watched[2].revents != 0) {
    wait_status_ = hear_keeper().value_or(SIGKILL);
    read_output();
  }
}

int PlannerProcess::unread_bytes() const {
  int count = 0;
  ioctl(input_.read_end.number, FIONREAD, &count);
  return count;
}

std::string_view PlannerProcess::exchange(std::string_view message, double seconds, std::size_t most_bytes,
                                          std::string_view notice) {
  read_output();
  if (!received_.empty() && !reply_.empty()) fail_as_unasked(received_);
  const std::int64_t deadline = deadline_in(seconds);
  const std::int64_t notice_time = deadline_in(seconds_to_notice);
  // Waking a core that has gone idle can take longer than a quick reply does.
  const std::int64_t stay_awake_until = deadline_in(100e-6);
  unsent_ = message;
  send_some();
  std::size_t end = received_.find('\n');
  while (end == std::string::npos) {
    if (wait_status_) fail_as_ended("before it replied");
    if (received_.size() > most_bytes) {
      throw PlannerFailure(core::Status::crash, "its reply does not end: " + quoted_output(received_));
    }
    throw_if_cancelled();
    if (now_ns() >= deadline) fail_as_timed_out(seconds);
    if (!notice.empty() && now_ns() >= notice_time) print_once(std::exchange(notice, {}));
    const std::size_t searched = received_.size();
    if (now_ns() < stay_awake_until) {
      sched_yield();
      pump(0);
    } else {
      pump(notice.empty() ? deadline : std::min(deadline, notice_time));
    }
    end = received_.find('\n', searched);
  }
  reply_.assign(received_, 0, end);
  received_.erase(0, end);
  drop_leading_blanks(received_);
  if (!unsent_.empty()) {
    throw PlannerFailure(core::Status::crash,
                         fmt::format("it wrote {} before it had read the whole message; {}",
                                     quoted_output(reply_), output_advice));
  }
  return reply_;
}

void PlannerProcess::expect_silence(double seconds) {
  if (seconds > 0) {
    const std::int64_t deadline = deadline_in(seconds);
    while (received_.empty() && !wait_status_ && now_ns() < deadline) pump(deadline);
  }
  if (!received_.empty()) fail_as_unasked(received_);
}

void PlannerProcess::await_first_read(double seconds) {
  const std::int64_t deadline = deadline_in(seconds);
  unsent_ = "{";
  send_some();
  while (unread_bytes() > 0 && now_ns() < deadline) {
    if (wait_status_) fail_as_ended("before it read anything");
    throw_if_cancelled();
    pump(deadline_in(0.001));
    received_.clear();
  }
}

void PlannerProcess::finish() {
  input_.write_end.close();
  const std::int64_t deadline = deadline_in(seconds_to_finish);
  while (!wait_status_ && now_ns() < deadline) {
    pump(deadline);
    received_.clear();
  }
}

void PlannerProcess::fail_as_ended(std::string_view when) const {
  const int status = wait_status_.value_or(0);
  const std::string how = WIFEXITED(status) ? fmt::format("exited with status {}", WEXITSTATUS(status))
                                            : fmt::format("was killed by signal {} ({})", WTERMSIG(status),
                                                          strsignal(WTERMSIG(status)));
  const std::string rest =
      received_.empty() ? "" : ", leaving the unfinished line " + quoted_output(received_);
  throw PlannerFailure(core::Status::crash, fmt::format("it {} {}{}", how, when, rest));
}

void PlannerProcess::fail_as_timed_out(double seconds) const {
  std::string hint;
  if (unread_bytes() > 0) {
    hint = "; it has not read the message";
  } else if (!received_.empty()) {
    hint = "; no newline follows " + quoted_output(received_);
  } else if (reply_.empty()) {
    hint = "; does it flush its output after each line?";
  }
  throw PlannerFailure(core::Status::timeout, fmt::format("no reply within {} s{}", seconds, hint));
}

std::string PlannerProcess::error_tail() {
  read_errors();
  std::string line;
  for (std::string_view rest = error_text_; rest.find_first_not_of(blanks) != std::string_view::npos;) {
    rest.remove_prefix(rest.find_first_not_of(blanks));
    const std::string_view part = rest.substr(0, rest.find_first_of("\r\n"));
    // Marks that point at the line above mean nothing once the lines are joined.
    if (part.find_first_not_of("^~") != std::string_view::npos)
      line.append(line.empty() ? "" : " | ").append(printable(part));
    rest.remove_prefix(part.size());
  }
  return line;
}

}  // namespace starbench::planners
