# The code of pencil-make is a library, so that the tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(pencil_tools STATIC EXCLUDE_FROM_ALL ${sources})
pencil_unify(pencil_tools)
pencil_precompile(pencil_tools)
target_include_directories(pencil_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pencil_tools PUBLIC pencil_sprouts pencil_mnk pencil_saaguan pencil_tactics fmt::fmt
                      PRIVATE Pencil::highway)

add_executable(pencil-make EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(pencil-make PRIVATE pencil_tools CLI11::CLI11)
# The main file only reads flags, and CLI11 is slow to optimise.
target_compile_options(pencil-make PRIVATE -O0)
set_target_properties(pencil-make PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
