# pencil_unify(<target>)
#
# With PENCIL_UNITY, each folder of a target is compiled as one file, so that the linter and the
# sanitizer builds go through the libraries' headers once. File-local names must therefore differ
# within a folder. Clang's analyser looks into included sources only if the name says UnifiedSource.
function(pencil_unify target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD "${PENCIL_UNITY}" UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    # Highway includes such a file again for each instruction set.
    file(STRINGS ${source} repeats REGEX "hwy/foreach_target")
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT repeats)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${name})
    endif()
  endforeach()
endfunction()

# pencil_layer(<folder> [USES <folder>...] [LIBRARIES <target>...] [HEADERS <target>...])
#
# Makes the library pencil_<last part of folder> from the sources in src/<folder>. Its include path
# holds links to its own folder and to the layers that it uses, and not src/ itself, so an #include
# that goes against the order of the layers does not compile. HEADERS are libraries of headers alone,
# which users of the installed package do not need.
function(pencil_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES;HEADERS")
  cmake_path(GET folder FILENAME name)
  cmake_path(GET folder PARENT_PATH parent)
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${view}/${folder} SYMBOLIC)

  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(pencil_${name} STATIC ${sources})
  pencil_unify(pencil_${name})
  target_include_directories(pencil_${name} PUBLIC $<BUILD_INTERFACE:${view}>
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  # So that a shared library, such as the Python module, can hold it. Calls are still inlined.
  set_target_properties(pencil_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        EXPORT_NAME detail_${name})
  target_compile_options(pencil_${name} PRIVATE -fno-semantic-interposition)
  set_property(GLOBAL APPEND PROPERTY PENCIL_LAYERS pencil_${name})
  target_compile_features(pencil_${name} PUBLIC cxx_std_20)

  list(TRANSFORM layer_USES REPLACE "^(.*/)?(.+)$" "pencil_\\2")
  list(TRANSFORM layer_HEADERS REPLACE "^.+$" "$<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:\\0>>")
  target_link_libraries(pencil_${name} PUBLIC ${layer_USES}
                        PRIVATE fmt::fmt ${layer_LIBRARIES} ${layer_HEADERS})
endfunction()

# pencil_embed(<source> <file>...)
#
# The source puts those files of data/ into the program: see core/embed.hpp. The source is compiled on
# its own, so that it is remade when one changes.
function(pencil_embed source)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/data/ OUTPUT_VARIABLE files)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${files}"
                              COMPILE_DEFINITIONS PENCIL_DATA_DIR="${PROJECT_SOURCE_DIR}/data"
                              SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
