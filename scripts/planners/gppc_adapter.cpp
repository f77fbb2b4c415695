// Runs an entry of the Grid-based Path Planning Competition as a planner for starbench. It takes the place of
// the start kit's main.cpp, and calls the entry as that does.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <iostream>

#include "Entry.h"
#include "planner_protocol.hpp"

namespace gppc_adapter {

namespace fs = std::filesystem;
using planner_protocol::Message;

[[noreturn]] void fail(const std::string& why) {
  std::cerr << why << '\n';
  std::exit(1);
}

bool has_competition_rules(const planner_protocol::Map& map) {
  return map.moves == "8" && std::abs(map.diagonal / map.straight - std::sqrt(2.0)) < 1e-12;
}

/// The entry on one map, and the files that it keeps for that map.
class LoadedEntry {
 public:
  // Older entries take their arguments by non-const reference, and some keep those references.
  explicit LoadedEntry(planner_protocol::Map map) : map_(std::move(map)) {
    fs::create_directories(folder);
    preprocess();
    data_ = PrepareForSearch(map_.open, map_.width, map_.height, file_);
  }

  ~LoadedEntry() {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      if (entry.path().string().rfind(file_, 0) == 0) fs::remove_all(entry.path(), ignored);
    }
  }

  std::string answer(const Message& query) {
    const xyLoc start = location(query.start());
    const xyLoc goal = location(query.goal());
    path_.clear();
    const auto began = std::chrono::steady_clock::now();
    // An entry may give its path in pieces, and is then asked again with the same ends and the same vector.
    while (!GetPath(data_, start, goal, path_)) {
    }
    return planner_protocol::answer(path_, std::chrono::steady_clock::now() - began);
  }

 private:
  static constexpr const char* folder = "index_data";

  static xyLoc location(planner_protocol::Cell cell) {
    xyLoc point;
    point.x = static_cast<decltype(point.x)>(cell.x);
    point.y = static_cast<decltype(point.y)>(cell.y);
    return point;
  }

  /// The competition preprocesses in one process and searches in another, with only files between them.
  void preprocess() {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
      PreprocessMap(map_.open, map_.width, map_.height, file_);
      std::exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) fail(std::strerror(errno));
    if (WIFSIGNALED(status)) fail(std::string("PreprocessMap: ") + strsignal(WTERMSIG(status)));
    if (status != 0) fail("PreprocessMap exited with status " + std::to_string(WEXITSTATUS(status)));
  }

  planner_protocol::Map map_;
  // Each of starbench's threads has a process of its own, and they share the folder.
  std::string file_ = std::string(folder) + "/" + GetName() + "-" + std::to_string(getpid()) + "map";
  void* data_ = nullptr;
  std::vector<xyLoc> path_;
};

/// An entry expects one map in its life and cannot free it, so the program starts afresh for the next.
[[noreturn]] void restart_with(const Message& map, char* program, std::FILE* replies) {
  std::FILE* saved = std::tmpfile();
  if (saved == nullptr || std::fputs(map.line.c_str(), saved) < 0 || std::fflush(saved) != 0) {
    fail(std::string("cannot save the next map: ") + std::strerror(errno));
  }
  std::cout.flush();
  std::fflush(stdout);
  dup2(fileno(replies), STDOUT_FILENO);
  // Entries leave files open, which would add up over thousands of maps.
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc/self/fd")) {
    const int file = std::stoi(entry.path().filename());
    if (file > STDERR_FILENO) fcntl(file, F_SETFD, file == fileno(saved) ? 0 : FD_CLOEXEC);
  }
  execl("/proc/self/exe", program, std::to_string(fileno(saved)).c_str(), nullptr);
  fail(std::string("cannot restart: ") + std::strerror(errno));
}

Message read_saved(int file) {
  Message map;
  map.line.resize(static_cast<std::size_t>(lseek(file, 0, SEEK_END)));
  if (pread(file, map.line.data(), map.line.size(), 0) != static_cast<ssize_t>(map.line.size())) {
    fail("cannot read the saved map");
  }
  close(file);
  return map;
}

}  // namespace gppc_adapter

int main(int argc, char** argv) {
  using namespace gppc_adapter;
  // Whatever the entry prints goes to standard error.
  std::FILE* replies = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  std::optional<LoadedEntry> entry;
  Message message = argc > 1 ? read_saved(std::atoi(argv[1])) : Message();
  for (; !message.line.empty() || std::getline(std::cin, message.line); message.line.clear()) {
    if (entry && !message.is_map()) {
      planner_protocol::reply(entry->answer(message), replies);
    } else if (entry) {
      entry.reset();
      restart_with(message, argv[0], replies);
    } else if (const planner_protocol::Map map = message.map(); has_competition_rules(map)) {
      entry.emplace(map);
      planner_protocol::reply(R"({"ready":true})", replies);
    } else {
      planner_protocol::reply(
          R"({"ready":false,"reason":"a competition entry needs moves: 8 and costs: octile"})", replies);
    }
  }
}
