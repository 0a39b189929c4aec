# The checker sees no header of a solver's, and pencil-check links no library of one.
pencil_layer(SUBFOLDERS common mnk sprouts tactics qnim saaguan outside strategy
             USES core LIBRARIES Pencil::zstd HEADERS nlohmann_json::nlohmann_json)
add_executable(pencil-check main.cpp)
target_link_libraries(pencil-check PRIVATE pencil_check)
