cmake_minimum_required(VERSION 3.21)
project(starbench VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Benchmarking and experiment harness for shortest-path search")

option(STARBENCH_HARNESS "Build the harness and the program, not just the search library" ON)
option(STARBENCH_PRECOMPILED_HEADERS "Build sooner, unless there is a compiler cache" OFF)
option(STARBENCH_PYTHON_MODULE "Build the Python module" OFF)
option(STARBENCH_TESTS "Build the tests" OFF)
option(STARBENCH_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
  message(FATAL_ERROR "starbench needs g++ 11 or newer, and this is ${CMAKE_CXX_COMPILER_VERSION}. "
    "environment.yml makes a conda environment that has one.")
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

function(starbench_compile_options target)
  # Fused multiply-add would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${STARBENCH_WERROR}>:-Werror>
    # g++ 12 warns falsely inside std::string's operator+, and of private types in unity builds.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-subobject-linkage>)
endfunction()

# The program, the Python module and users' plugins all link the same objects. The two options keep calls and
# thread-local reads as direct as they are in a program. Any further arguments are headers that most of its files use.
function(starbench_library_options target)
  starbench_compile_options(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition -ftls-model=initial-exec)
  if(STARBENCH_PRECOMPILED_HEADERS AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <mutex>
      <optional> <span> <string> <variant> <vector> ${ARGN})
  endif()
endfunction()

# Inside another project, only what that project links is built.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(only_if_linked EXCLUDE_FROM_ALL)
endif()

# The harness comes first, so that its long compilations start early and short ones fill the end of the build.
if(STARBENCH_HARNESS)
  include(cmake/harness_dependencies.cmake)
  if(NOT starbench_missing)
    add_subdirectory(harness ${only_if_linked})
  elseif(PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "The harness needs ${starbench_missing}, or newer. scripts/run installs them on Debian "
      "and Ubuntu; -DSTARBENCH_HARNESS=OFF builds the search library alone.")
  else()
    message(STATUS "starbench::harness is left out, as it needs ${starbench_missing}")
  endif()
endif()
add_subdirectory(algorithms ${only_if_linked})
if(STARBENCH_PYTHON_MODULE)
  add_subdirectory(python)
endif()
if(STARBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL AND STARBENCH_HARNESS)
  # Each benchmarks/NAME.cpp is a program that is built only on request.
  file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
  foreach(source IN LISTS benchmark_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE starbench::algorithms Boost::headers)
    starbench_compile_options(${name})
  endforeach()
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(GNUInstallDirs)
  include(cmake/install.cmake)
endif()
