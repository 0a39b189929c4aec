# Settings and libraries for the engine of the static site, which Emscripten compiles. The libraries
# are in the folder PENCIL_WASM_LIBRARIES, which scripts/setup-wasm.sh fills.

# Emscripten's libc++ counts std::jthread as experimental. No thread is ever started.
add_compile_options(-fwasm-exceptions -msimd128 -D_LIBCPP_ENABLE_EXPERIMENTAL)
add_link_options(-fwasm-exceptions)
# Clang 20 and later refuse {fmt} 9's own format strings as constants. The native build checks ours.
add_compile_definitions(FMT_CONSTEVAL=)
include_directories(SYSTEM ${PROJECT_SOURCE_DIR}/src/wasm/compat ${PENCIL_WASM_LIBRARIES}/include)

foreach(headers Threads::Threads Pencil::iconv Pencil::boost Pencil::xxhash Pencil::highway
                nlohmann_json::nlohmann_json)
  add_library(${headers} INTERFACE IMPORTED)
endforeach()

foreach(library fmt::fmt Pencil::cadical Pencil::nlopt Pencil::zstd)
  string(REGEX REPLACE ".*::" "" name ${library})
  add_library(${library} STATIC IMPORTED)
  set_target_properties(${library} PROPERTIES IMPORTED_LOCATION ${PENCIL_WASM_LIBRARIES}/lib/lib${name}.a)
endforeach()

# The layers that need no socket, database or second process. The slowest to compile come first.
foreach(layer check api games/sprouts games/mnk games/saaguan games/tactics games/qnim play learn search
              quantum core proof wasm)
  add_subdirectory(src/${layer})
endforeach()
