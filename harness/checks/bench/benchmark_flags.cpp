#include "harness/checks/bench/benchmark_flags.hpp"

#include <benchmark/benchmark.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "harness/store/outputs.hpp"
#include "harness/store/reproduction.hpp"
#include "harness/support/parsing/lines.hpp"

namespace starbench::checks {
namespace {

[[noreturn]] void refuse_flag(std::string_view problem) {
  throw InputError(fmt::format("{}; see '{} bench --help'", problem, store::program_word()));
}

/// The value, if `flag` is `--benchmark_NAME=VALUE`.
std::optional<std::string> value_of(const std::string& flag, std::string_view name) {
  const std::string opening = fmt::format("--benchmark_{}=", name);
  return flag.starts_with(opening) ? std::optional(flag.substr(opening.size())) : std::nullopt;
}

/// From the last flag that gives it, or else from the environment's BENCHMARK_NAME.
std::optional<std::string> setting(const std::vector<std::string>& flags, std::string name) {
  const auto last = std::find_if(flags.rbegin(), flags.rend(), [&name](const std::string& flag) {
    return value_of(flag, name).has_value();
  });
  if (last != flags.rend()) return value_of(*last, name);
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  const char* value = std::getenv(("BENCHMARK_" + name).c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

/// Google Benchmark would exit by itself on these mistakes, with status 0 or 1.
void check_settings(const std::vector<std::string>& flags) {
  const auto expect = [&](const std::string& name, const std::vector<std::string>& known) {
    if (std::ranges::count(known, setting(flags, name).value_or(known.front())) == 0)
      refuse_flag(fmt::format("--benchmark_{} must be one of {}", name, fmt::join(known, ", ")));
  };
  for (const char* name : {"format", "out_format"}) {
    if (setting(flags, name) == "csv") throw InputError("Google Benchmark has deprecated CSV; use json");
    expect(name, {"console", "json"});
  }
  expect("time_unit", {"ns", "us", "ms", "s"});
  if (setting(flags, "color") == "") refuse_flag("--benchmark_color needs auto, true or false");
  if (number_in<int>(setting(flags, "repetitions").value_or("1")).value_or(0) < 1)
    refuse_flag("--benchmark_repetitions needs a number from 1 up");
}

}  // namespace

void initialise_benchmarks(const std::vector<std::string>& flags) {
  check_settings(flags);
  // The library keeps a pointer to the first.
  static std::vector<std::string> words{store::program_word() + " bench"};
  words.insert(words.end(), flags.begin(), flags.end());
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  int argc = static_cast<int>(argv.size());
  benchmark::Initialize(&argc, argv.data());
  if (argc > 1) refuse_flag(fmt::format("cannot use '{}'", argv[1]));
}

BenchmarkOutput::BenchmarkOutput(std::vector<std::string>& flags)
    : file_(setting(flags, "out").value_or("")) {
  if (file_.empty()) return;
  store::check_is_no_result(file_);
  const bool is_new = !std::filesystem::exists(file_);
  if (!std::ofstream(file_, std::ios::app)) throw_file_error(file_, "write it");
  if (is_new) std::filesystem::remove(file_);
  flags.push_back("--benchmark_out=" + draft().string());
}

void BenchmarkOutput::deliver() const {
  if (file_.empty() || !std::filesystem::exists(draft())) return;
  write_file(file_, read_file(draft()));
}

}  // namespace starbench::checks
