if(EMSCRIPTEN)
  # The static site has no stores, so the files that use them are not compiled.
  set_source_files_properties(books.cpp conflict.cpp csv_import.cpp export.cpp import.cpp merge.cpp
                              store_contents.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  set(native_layers store cluster)
endif()
# The games are private to the list in catalog.cpp, so that no front end can name one.
pencil_layer(USES play check ${native_layers}
             LIBRARIES pencil_sprouts pencil_tactics pencil_mnk pencil_qnim pencil_saaguan
             HEADERS Pencil::boost nlohmann_json::nlohmann_json)
