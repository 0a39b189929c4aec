# pencil_layer(<folder> [USES <folder>...] [LIBRARIES <target>...])
#
# Makes the library pencil_<last part of folder> from the sources in src/<folder>. Its include path
# holds links to its own folder and to the layers that it uses, and not src/ itself, so an #include
# that goes against the order of the layers does not compile.
function(pencil_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  cmake_path(GET folder FILENAME name)
  cmake_path(GET folder PARENT_PATH parent)
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${view}/${folder} SYMBOLIC)

  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(pencil_${name} STATIC ${sources})
  target_include_directories(pencil_${name} PUBLIC ${view} ${PROJECT_SOURCE_DIR}/include)
  target_compile_features(pencil_${name} PUBLIC cxx_std_20)

  list(TRANSFORM layer_USES REPLACE "^(.*/)?(.+)$" "pencil_\\2")
  target_link_libraries(pencil_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt ${layer_LIBRARIES})
endfunction()
