#include "harness/planners/keeper.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <mutex>
#include <vector>

#include "harness/support/embedded.hpp"
#include "harness/support/files.hpp"

namespace starbench::planners {
namespace {

/// Without "starbench" in it, so that killing starbench by name leaves the keepers to end its planners.
constexpr const char* keeper_name = "planner-keeper";

/// A descriptor, numbered `lowest` or more, of a file in memory that holds `bytes`; or else -1.
int file_in_memory(std::string_view bytes, int lowest) {
  const int file = memfd_create(keeper_name, MFD_CLOEXEC);
  if (file < 0) return -1;
  const bool is_whole = write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
  const int moved = is_whole ? fcntl(file, F_DUPFD_CLOEXEC, lowest) : -1;
  close(file);
  return moved;
}

/// Returns `errno`, or 0.
int spawn_keeper(const std::string& program, const core::PlannerCommand& planner,
                 const std::array<int, 4>& files, pid_t& keeper) {
  std::vector<char*> arguments{const_cast<char*>(keeper_name), const_cast<char*>(planner.cwd.c_str())};
  for (const std::string& word : planner.command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(files); ++i) posix_spawn_file_actions_adddup2(&actions, files[i], i);
  const int error = posix_spawn(&keeper, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

pid_t start_keeper(const core::PlannerCommand& planner, const std::array<int, 4>& files) {
  // A process that another thread started now would hold our file open for writing, and so block its exec.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);

  const std::string_view program = embedded_files().at(keeper_name);
  pid_t keeper = 0;
  if (const int file = file_in_memory(program, static_cast<int>(files.size())); file >= 0) {
    const int error = spawn_keeper(fmt::format("/proc/self/fd/{}", file), planner, files, keeper);
    close(file);
    if (error == 0) return keeper;
  }

  // Hardened systems forbid programs in memory, as with vm.memfd_noexec.
  const ScratchFolder scratch;
  const std::filesystem::path copy = scratch.path() / keeper_name;
  write_file(copy, program);
  std::filesystem::permissions(copy, std::filesystem::perms::owner_all);
  if (const int error = spawn_keeper(copy, planner, files, keeper); error != 0) {
    throw MachineError(fmt::format("cannot start {}: {}; TMPDIR must name a folder where programs may run",
                                   copy.string(), std::strerror(error)));
  }
  return keeper;
}

}  // namespace starbench::planners
