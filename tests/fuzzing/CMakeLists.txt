# A project of its own, since it needs clang and only the parsers. The script `run` builds it.
cmake_minimum_required(VERSION 3.21)
project(starbench_fuzzing LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET fmt libpng libxxhash netpbm yaml-cpp zlib)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
  -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

get_filename_component(root ../.. ABSOLUTE)
file(GLOB sources CONFIGURE_DEPENDS ${root}/algorithms/domain/*.cpp ${root}/harness/formats/*.cpp
  ${root}/harness/suite/*.cpp)
add_library(parsers STATIC ${sources} ${root}/algorithms/registry/registry.cpp
  ${root}/algorithms/registry/settings.cpp ${root}/harness/support/files.cpp ${root}/harness/support/hash.cpp
  ${root}/harness/support/text.cpp)
target_include_directories(parsers PUBLIC ${root})
target_link_libraries(parsers PUBLIC PkgConfig::libraries)

foreach(target IN ITEMS movingai dimacs suite)
  add_executable(${target} ${target}.cpp)
  target_link_libraries(${target} PRIVATE parsers)
endforeach()
