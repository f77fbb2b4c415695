#include "harness/cli/running/interruption.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace starbench::cli {
namespace {

std::atomic<int> noted_signal;

void note(int signal) {
  if (signal != SIGXFSZ) noted_signal = signal;
}

}  // namespace

Interruption::Interruption() {
  for (const int signal : {SIGINT, SIGHUP, SIGTERM, SIGXFSZ}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    earlier_.emplace_back(signal, action);
    action.sa_handler = note;
    action.sa_flags = signal == SIGXFSZ ? SA_RESTART : static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(signal, &action, nullptr);
  }
}

Interruption::~Interruption() {
  for (const auto& [signal, action] : earlier_) sigaction(signal, &action, nullptr);
}

bool Interruption::happened() { return noted_signal != 0; }

void Interruption::end_interrupted() {
  std::fflush(nullptr);
  std::raise(noted_signal);
  // A container's first process cannot be ended by its own signal.
  std::_Exit(128 + noted_signal);
}

}  // namespace starbench::cli
