pencil_layer(SUBFOLDERS nimber misere players counting USES proof HEADERS Pencil::boost)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT EMSCRIPTEN)
  # With libstdc++, Clang makes a library call of an atomic structure's load.
  target_link_libraries(pencil_search PRIVATE atomic)
endif()
