cmake_minimum_required(VERSION 3.25)
project(Pencil VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Solves, proves and plays pencil-and-paper games")

option(PENCIL_BUILD_TESTS "Build the tests and the programs in bench/ and tools/" ${PROJECT_IS_TOP_LEVEL})
option(PENCIL_INSTALL "Make the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(PENCIL_FUZZ "Build pencil-fuzz, which needs Clang" OFF)
option(PENCIL_WERROR "Treat warnings as errors" OFF)
option(PENCIL_LINT "List the example and the Python module too, for clang-tidy" OFF)
option(PENCIL_UNITY "Compile each folder as one file" OFF)
set(PENCIL_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Toolchain.cmake)
include(cmake/Layers.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost REQUIRED)
find_package(SQLite3 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
find_path(NLOPT_INCLUDE_DIR nlopt.h REQUIRED)
find_library(NLOPT_LIBRARY nlopt REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(EDIT_INCLUDE_DIR histedit.h REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)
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
endif()
