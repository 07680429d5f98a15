# embed_files(TARGET PATTERN TYPE ARRAY HEADER NAME_PART): compiles the files that match into an array
# of {name, text}, which ends in {0}. NAME_PART is STEM or FILENAME.
function(embed_files target pattern type array header name_part)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(rows "")
  foreach(file ${files})
    cmake_path(GET file ${name_part} name)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" text "${bytes}")
    string(APPEND rows "{\"${name}\", \"${text}\"},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${array}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT
       "#include \"${header}\"\nconst ${type} ${array}[] = {\n${rows}{0}};\n")
  target_sources(${target} PRIVATE ${source})
endfunction()
