# Compiles the libraries that the engine links to WebAssembly. scripts/setup-wasm.sh copies this file
# beside their sources, and installs the result once for all checkouts.
cmake_minimum_required(VERSION 3.25)
project(PencilWasmLibraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O2 -DNDEBUG -w -fwasm-exceptions)

file(GLOB cadical_folder cadical-*/src)
file(GLOB fmt_folder fmtlib-*/src)
file(GLOB nlopt_folder nlopt-*/src)
file(GLOB zstd_folder libzstd-*/lib)

file(GLOB sources ${cadical_folder}/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(cadical|mobical|ccadical|ipasir)\\.cpp$")
add_library(cadical STATIC ${sources})
target_compile_definitions(cadical PRIVATE NBUILD QUIET NUNLOCKED)
set_target_properties(cadical PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# These two repeat local names of other files.
set_source_files_properties(${cadical_folder}/compact.cpp ${cadical_folder}/lookahead.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
install(FILES ${cadical_folder}/cadical.hpp TYPE INCLUDE)

add_library(fmt STATIC ${fmt_folder}/format.cc)
target_include_directories(fmt PRIVATE ${fmt_folder}/../include)
install(DIRECTORY ${fmt_folder}/../include/fmt TYPE INCLUDE)

file(GLOB sources ${zstd_folder}/common/*.c ${zstd_folder}/compress/*.c ${zstd_folder}/decompress/*.c)
add_library(zstd STATIC ${sources})
target_compile_options(zstd PRIVATE -Os -DZSTD_NO_INLINE)
install(FILES ${zstd_folder}/zstd.h ${zstd_folder}/zstd_errors.h TYPE INCLUDE)

set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
foreach(option BUILD_SHARED_LIBS NLOPT_CXX NLOPT_PYTHON NLOPT_OCTAVE NLOPT_MATLAB NLOPT_GUILE NLOPT_SWIG)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(HAVE_GETTID_SYSCALL OFF CACHE BOOL "")
add_subdirectory(${nlopt_folder}/.. nlopt)

install(TARGETS cadical fmt zstd)

# The site carries the licences of the code that it holds.
file(GLOB notices */debian/copyright)
foreach(notice IN LISTS notices)
  file(READ ${notice} text)
  string(APPEND licences "${text}\n\n")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/licences.txt "${licences}")
install(FILES ${PROJECT_BINARY_DIR}/licences.txt TYPE DATA)
