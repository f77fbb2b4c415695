#include "harness/cli/main.hpp"

int main(int argc, char** argv) {
  return starbench::run_command_line(argc, argv, starbench::Registry::standard());
}
