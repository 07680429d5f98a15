# add_registry(TARGET KIND TYPE ARRAY HEADER): lists what each NAME_<KIND>.c under the current folder
# defines as `const TYPE NAME_<KIND>`, in an array that ends in NULL.
function(add_registry target kind type array header)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *_${kind}.c)
  set(declarations "")
  set(entries "")
  foreach(file ${files})
    cmake_path(GET file STEM name)
    string(APPEND declarations "extern const ${type} ${name};\n")
    string(APPEND entries "&${name}, ")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${kind}_registry.c)
  file(CONFIGURE OUTPUT ${source} CONTENT
       "#include \"${header}\"\n${declarations}const ${type} *const ${array}[] = {${entries}NULL};\n")
  target_sources(${target} PRIVATE ${source})
endfunction()
