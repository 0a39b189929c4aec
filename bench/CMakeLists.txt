add_executable(tactics-baseline tactics_baseline.cpp)

add_executable(tactics-recheck tactics_recheck.cpp)
target_link_libraries(tactics-recheck PRIVATE pencil_tactics fmt::fmt)
