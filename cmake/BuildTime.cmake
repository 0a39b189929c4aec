# What keeps the build short: unity files, precompiled headers, and less optimisation for cold code.

# A release build gives -O3 to a folder of src/ unless it is listed here. No search spends its time in
# the first list, and little depends on -O3 in the second. A folder's subfolders are listed separately.
set(PENCIL_O1_FOLDERS
    api cli cluster play server store wasm
    check check/saaguan
    core core/draw core/os core/store
    games/mnk/solve games/mnk/theorems games/mnk/view
    games/qnim
    games/saaguan/view games/tactics
    games/sprouts games/sprouts/drawing games/sprouts/notation games/sprouts/numbered)
set(PENCIL_O2_FOLDERS
    check/common check/mnk check/qnim
    games/mnk games/mnk/proof learn quantum search search/counting)

# pencil_optimise(<target> <folder>)
function(pencil_optimise target folder)
  foreach(level O1 O2)
    if(folder IN_LIST PENCIL_${level}_FOLDERS)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-${level}>)
    endif()
  endforeach()
endfunction()

# pencil_unify(<target>)
#
# Compiles the target as one file, so that the libraries' headers are read and their templates
# instantiated once. The tests are one file for each of their top folders. Clang's analyser looks into
# included sources only if the file's name says UnifiedSource.
function(pencil_unify target)
  if(NOT PENCIL_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    set(group UnifiedSource)
    if(path MATCHES "^tests/([^/]+)/")
      string(APPEND group _${CMAKE_MATCH_1})
    endif()
    # Highway includes such a file again for each instruction set.
    file(STRINGS ${source} repeats REGEX "hwy/foreach_target")
    if(NOT repeats)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    elseif(CMAKE_BUILD_TYPE STREQUAL "Debug")
      # GCC cannot compile Highway 1.4's AVX-512 code without optimisation.
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

# pencil_precompile(<target>)
#
# Gives the target the precompiled standard and public headers, and the flags that they were compiled with.
function(pencil_precompile target)
  if(NOT EMSCRIPTEN)
    # A shared library, such as the Python module, can then hold the code. Calls are still inlined.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  target_compile_definitions(${target} PRIVATE PENCIL_NO_OLD_NAMES)
  if(NOT PENCIL_PRECOMPILE OR target STREQUAL "pencil_headers")
    return()
  endif()
  if(NOT TARGET pencil_headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(pencil_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    pencil_precompile(pencil_headers)
    target_link_libraries(pencil_headers PRIVATE fmt::fmt)
    target_include_directories(pencil_headers PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_precompile_headers(
      pencil_headers PRIVATE <algorithm> <bit> <charconv> <cmath> <deque> <filesystem> <map> <mutex>
      <numeric> <set> <unordered_map> <unordered_set> <fmt/format.h> <fmt/ranges.h>
      <pencil/catalog.hpp> <pencil/error.hpp> <pencil/game.hpp>)
    # Everything waits for this header, and it takes ccache seconds to store it.
    set_target_properties(pencil_headers PROPERTIES CXX_COMPILER_LAUNCHER "")
  endif()
  target_precompile_headers(${target} REUSE_FROM pencil_headers)
endfunction()
