# Writes the C file `examples_source`, which holds the text of each example model.
file(GLOB example_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.bpmn)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_files})
set(example_rows "")
foreach(file ${example_files})
  cmake_path(GET file FILENAME name)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${bytes}")
  string(APPEND example_rows "{\"${name}\", \"${text}\"},\n")
endforeach()
set(examples_source ${CMAKE_CURRENT_BINARY_DIR}/examples.c)
file(CONFIGURE OUTPUT ${examples_source} CONTENT
     "#include \"backend/demo/examples.h\"\nconst Example EXAMPLES[] = {\n${example_rows}{0}};\n")
