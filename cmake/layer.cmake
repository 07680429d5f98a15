# add_layer(NAME [FOLDER folder] [EXCLUDE file...]): a static library of every C file under a
# folder, which is the current one unless it is named.
#
# Headers are included by their path from the project's root. A layer's include path holds only a
# link to its own folder, so a file that includes a layer which it does not link fails to compile.
function(add_layer name)
  cmake_parse_arguments(LAYER "" FOLDER EXCLUDE ${ARGN})
  get_filename_component(folder "./${LAYER_FOLDER}" ABSOLUTE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.c)
  list(REMOVE_ITEM sources ${LAYER_EXCLUDE})
  add_library(${name} STATIC ${sources})

  set(include_root ${PROJECT_BINARY_DIR}/floors/${name})
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${folder})
  get_filename_component(parent ${include_root}/${path} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${folder} ${include_root}/${path} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${include_root})
endfunction()

# add_floors(NAME floor...): a layer NAME-floor for each of these folders, from the lowest up. Each
# links the one below it, and NAME stands for the highest. A main.c is left for its program.
function(add_floors name)
  set(below "")
  foreach(floor ${ARGN})
    add_layer(${name}-${floor} FOLDER ${floor} EXCLUDE ${floor}/main.c)
    target_link_libraries(${name}-${floor} PUBLIC ${below})
    set(below ${name}-${floor})
  endforeach()
  add_library(${name} ALIAS ${below})
endfunction()
