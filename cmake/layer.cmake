# add_layer(NAME [EXCLUDE file...]): a static library of every C file under the current folder.
#
# Headers are included as "folder/file.h". A layer's include path holds only a link to its own
# folder, so a file that includes a layer which it does not link fails to compile.
function(add_layer name)
  cmake_parse_arguments(LAYER "" "" EXCLUDE ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(REMOVE_ITEM sources ${LAYER_EXCLUDE})
  add_library(${name} STATIC ${sources})

  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${folder} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${include_root})
endfunction()
