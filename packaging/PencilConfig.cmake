# Gives the target Pencil::pencil. The targets named Pencil::detail_* are not promised.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(SQLite3)
include(${CMAKE_CURRENT_LIST_DIR}/PencilTargets.cmake)
