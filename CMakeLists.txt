cmake_minimum_required(VERSION 3.21)
project(starbench VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Benchmarking and experiment harness for shortest-path search")

option(STARBENCH_HARNESS "Build the harness and the program, not just the search library" ON)
option(STARBENCH_TESTS "Build the tests" OFF)
option(STARBENCH_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

function(starbench_compile_options target)
  # Fused multiply-add would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${STARBENCH_WERROR}>:-Werror>
    # g++ 12 warns falsely inside std::string's operator+.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

add_subdirectory(algorithms)
if(STARBENCH_HARNESS)
  add_subdirectory(harness)
endif()
if(STARBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
