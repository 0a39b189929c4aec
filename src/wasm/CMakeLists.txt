pencil_layer(USES api HEADERS nlohmann_json::nlohmann_json)
if(NOT EMSCRIPTEN)
  return()  # The layer itself is plain C++, and the lint preset lists it for clang-tidy.
endif()

add_executable(pencil-wasm main.cpp)
target_link_libraries(pencil-wasm PRIVATE pencil_wasm embind)
set_target_properties(pencil-wasm PROPERTIES OUTPUT_NAME engine SUFFIX .mjs
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# From -O2 up, linking would run Binaryen, and conda-forge's is too old for this Emscripten. The code
# is already optimised. With the stack first in memory, an overflow traps and overwrites nothing.
target_link_options(
  pencil-wasm PRIVATE -O1 -Wno-version-check -Wl,--strip-all,--stack-first --no-entry -sSTACK_SIZE=8MB
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sENVIRONMENT=worker
  -sINCOMING_MODULE_JS_API=instantiateWasm)
configure_file(${PENCIL_WASM_LIBRARIES}/share/licences.txt ${PROJECT_BINARY_DIR}/licences.txt COPYONLY)
