# Each file cli/commands/NAME.cpp defines NAME_command().
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cli/commands cli/commands/*.cpp)
list(TRANSFORM commands REPLACE "(.+)\\.cpp" "\\1_command()")
list(TRANSFORM commands REPLACE "(.+)" "Command \\1" OUTPUT_VARIABLE command_declarations)
list(JOIN commands ", " command_calls)
configure_file(cli/command_list.cpp.in command_list.cpp @ONLY)

add_executable(starbench_keeper planners/keeper/main.cpp)
set_target_properties(starbench_keeper PROPERTIES OUTPUT_NAME planner-keeper SKIP_BUILD_RPATH ON)
target_compile_features(starbench_keeper PRIVATE cxx_std_20)
target_compile_options(starbench_keeper PRIVATE -fno-exceptions -fno-sanitize=all)
target_link_options(starbench_keeper PRIVATE -s -fno-sanitize=all LINKER:--as-needed)
starbench_compile_options(starbench_keeper)

# Only `play` loads this, so no other command waits for cpp-httplib and its OpenSSL.
add_library(starbench_play_server MODULE views/play/http/server.cpp)
target_compile_features(starbench_play_server PRIVATE cxx_std_20)
target_compile_options(starbench_play_server PRIVATE -Os -fvisibility=hidden)
target_include_directories(starbench_play_server PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(starbench_play_server PRIVATE ${starbench_httplib})
target_link_options(starbench_play_server PRIVATE -s)
starbench_compile_options(starbench_play_server)

# Pages, starter files, Python helpers and those two travel inside the harness, so it works from any folder.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/harness/views/assets/* ${PROJECT_SOURCE_DIR}/scripts/planners/*
  ${PROJECT_SOURCE_DIR}/scripts/figures/*.py ${PROJECT_SOURCE_DIR}/scripts/fetch/*.py
  ${PROJECT_SOURCE_DIR}/python/starbench/_host.py)
list(FILTER assets EXCLUDE REGEX "node_modules|__pycache__")
list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE asset_paths)
add_custom_command(OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DNAMES=${assets};planner-keeper;play-server"
          "-DFILES=${asset_paths};$<TARGET_FILE:starbench_keeper>;$<TARGET_FILE:starbench_play_server>"
          -DOUTPUT=embedded_files.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake
  DEPENDS ${asset_paths} starbench_keeper starbench_play_server ${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake VERBATIM)
# In the harness's own target, that command would make all its files wait for the search library.
add_library(starbench_embedded OBJECT ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_compile_features(starbench_embedded PRIVATE cxx_std_20)
target_include_directories(starbench_embedded PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(starbench_embedded PROPERTIES POSITION_INDEPENDENT_CODE ON)
starbench_compile_options(starbench_embedded)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" build_flags)
configure_file(support/build_info.cpp.in build_info.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "harness/(main\\.cpp$|planners/keeper/|python/|views/assets/|views/play/http/)")
add_library(starbench_harness STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/command_list.cpp $<TARGET_OBJECTS:starbench_embedded>)
add_library(starbench::harness ALIAS starbench_harness)
target_link_libraries(starbench_harness
  PUBLIC starbench::algorithms fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE ${starbench_private_libraries})
starbench_library_options(starbench_harness <filesystem> <fmt/format.h> <nlohmann/json.hpp> <set>)
# The harness is never timed, so it keeps its own assertions in every build. They name their files from the
# project's root, so that a package does not say where it was built.
target_compile_options(starbench_harness PRIVATE -UNDEBUG "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
target_compile_definitions(starbench_harness PRIVATE BOOST_DISABLE_ASSERTS)
# Compiling each layer as one file makes a clean build much quicker, so private names must be unique in their layer.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)  # It would defeat a compiler cache.
  set_target_properties(starbench_harness PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    string(REGEX MATCH "^[a-z]+" layer ${relative})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
  endforeach()
  # These two mostly put text together. At -O1 they compile in two thirds of the time.
  foreach(layer cli views)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/starbench_harness.dir/Unity/unity_${layer}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endforeach()
endif()
# The harness gains nothing from -O3, which takes longer to compile.
target_compile_options(starbench_harness PRIVATE $<$<CONFIG:Release>:-O2>)

add_executable(starbench main.cpp)
target_link_libraries(starbench PRIVATE starbench::harness)
set_target_properties(starbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
starbench_compile_options(starbench)
