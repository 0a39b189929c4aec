pencil_layer(core LIBRARIES Threads::Threads)
target_include_directories(pencil_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

pencil_layer(proof USES core LIBRARIES ${ZSTD_LIBRARY})
target_include_directories(pencil_proof SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})

# The checker sees no header of a solver's, and pencil-check links no library of one.
pencil_layer(check USES core LIBRARIES ${ZSTD_LIBRARY} HEADERS nlohmann_json::nlohmann_json)
target_include_directories(pencil_check SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
add_executable(pencil-check check/main.cpp)
target_link_libraries(pencil-check PRIVATE pencil_check)

pencil_layer(search USES proof HEADERS Boost::headers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # With libstdc++, Clang makes a library call of an atomic structure's load.
  target_link_libraries(pencil_search PRIVATE atomic)
endif()

pencil_layer(quantum USES core LIBRARIES ${NLOPT_LIBRARY})
target_include_directories(pencil_quantum SYSTEM PRIVATE ${NLOPT_INCLUDE_DIR})

pencil_layer(games/sprouts USES search HEADERS Boost::headers)
pencil_embed(games/sprouts/fringes.cpp sprouts-fringes.bin)
pencil_layer(games/tactics USES search)
pencil_layer(games/mnk USES search LIBRARIES ${CADICAL_LIBRARY})
target_include_directories(pencil_mnk SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
pencil_embed(games/mnk/shipped_nets.cpp mnk-assault.bin mnk-blockade.bin)
# Highway's headers alone: see core/vectors.hpp.
foreach(layer quantum tactics mnk)
  target_include_directories(pencil_${layer} SYSTEM PRIVATE ${HWY_INCLUDE_DIR})
endforeach()
pencil_layer(games/qnim USES quantum proof)
pencil_layer(games/saaguan USES proof)

pencil_layer(learn USES search)
pencil_layer(play USES learn)

pencil_layer(store USES core LIBRARIES SQLite::SQLite3)
pencil_layer(cluster USES core LIBRARIES ${CMAKE_DL_LIBS})
if(MPI_CXX_FOUND)
  add_library(pencil-mpi MODULE cluster/mpi/module.cpp)
  target_link_libraries(pencil-mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(pencil-mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# The games are private to the list in api/, so that no front end can name one.
pencil_layer(api USES play check store cluster LIBRARIES pencil_sprouts pencil_tactics pencil_mnk pencil_qnim
             pencil_saaguan HEADERS nlohmann_json::nlohmann_json)

pencil_layer(server USES api HEADERS Boost::headers nlohmann_json::nlohmann_json)
# Sockets are not where the time goes, and Beast takes minutes to optimise.
set_source_files_properties(server/server.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
if(PENCIL_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Asio uses memory fences, which GCC warns that ThreadSanitizer cannot follow.
  set_property(SOURCE server/server.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-tsan)
endif()

pencil_layer(cli USES server LIBRARIES ${EDIT_LIBRARY} HEADERS CLI11::CLI11)
target_include_directories(pencil_cli SYSTEM PRIVATE ${EDIT_INCLUDE_DIR})
if(PENCIL_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC raises this falsely inside <regex> under the sanitizers.
  target_compile_options(pencil_cli PRIVATE -Wno-maybe-uninitialized)
endif()
target_compile_definitions(pencil_cli PRIVATE PENCIL_VERSION="${PROJECT_VERSION}")

# What other projects link. It shows them include/ and no layer's own headers.
add_library(pencil_library INTERFACE)
add_library(Pencil::pencil ALIAS pencil_library)
set_target_properties(pencil_library PROPERTIES EXPORT_NAME pencil)
target_include_directories(pencil_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:include>)
target_compile_features(pencil_library INTERFACE cxx_std_20)
target_link_libraries(pencil_library INTERFACE $<LINK_ONLY:pencil_cli>)

add_executable(pencil cli/main.cpp)
target_link_libraries(pencil PRIVATE pencil_cli)
add_dependencies(pencil pencil-check)
if(TARGET pencil-mpi)
  add_dependencies(pencil pencil-mpi)
endif()
set_target_properties(pencil pencil-check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Under this name the program is a Gomocup engine.
file(CREATE_LINK pencil ${PROJECT_BINARY_DIR}/pbrain-pencil SYMBOLIC)
