#pragma once

#include <csignal>
#include <utility>
#include <vector>

namespace starbench::cli {

/// While it lives, the first Ctrl-C, hang-up or SIGTERM is only noted, and passing a limit on file size is an
/// error to handle rather than the end of the program.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  static bool happened();
  /// Ends the program by the signal that was noted, so that a shell sees what it expects.
  [[noreturn]] static void end_interrupted();

 private:
  std::vector<std::pair<int, struct sigaction>> earlier_;
};

}  // namespace starbench::cli
