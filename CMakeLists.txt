cmake_minimum_required(VERSION 3.25)
project(Pencil VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Solves, proves and plays pencil-and-paper games")

option(PENCIL_BUILD_TESTS "Build the tests and the programs in bench/ and tools/" ${PROJECT_IS_TOP_LEVEL})
option(PENCIL_INSTALL "Make the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(PENCIL_FUZZ "Build pencil-fuzz, which needs Clang" OFF)
option(PENCIL_WERROR "Treat warnings as errors" OFF)
option(PENCIL_LINT "List the example, the Python module and src/wasm too, for clang-tidy" OFF)
option(PENCIL_PRECOMPILE "Precompile the standard library's headers" ON)
set(PENCIL_UNITY FOLDER CACHE STRING "What is compiled as one file: FOLDER, LAYER or OFF")
set(PENCIL_TEST_FOLDERS "" CACHE STRING "Build only the tests in these folders of tests/")
set(PENCIL_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Toolchain.cmake)
include(cmake/BuildTime.cmake)
include(cmake/Layers.cmake)

if(EMSCRIPTEN)
  include(cmake/WebAssembly.cmake)
  return()
endif()

include(cmake/LinkedLibraries.cmake)

# These libraries are headers alone, so users of the installed package do not need them.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pencil_find_headers(boost boost/version.hpp)
pencil_find_headers(xxhash xxhash.h)
pencil_find_headers(highway hwy/highway.h)  # core/os/vectors.hpp says why its library is not linked.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)  # Optional.

add_subdirectory(src)

if(PENCIL_INSTALL)
  add_subdirectory(packaging)
endif()

if(PENCIL_BUILD_TESTS OR PENCIL_FUZZ)
  add_subdirectory(fuzz)
endif()

if(PENCIL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(tools)
endif()

if(PENCIL_LINT)
  add_subdirectory(examples/domineering)
  add_subdirectory(python)
  add_subdirectory(src/wasm)
endif()
