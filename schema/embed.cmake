# Writes the C file OUTPUT, whose array NAME holds the text of FILES.
set(rows "")
foreach(file ${FILES})
  cmake_path(GET file STEM name)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${bytes}")
  string(APPEND rows "{\"${name}\", \"${text}\"},\n")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"schema/migrations.h\"\nconst Migration ${NAME}[] = {\n${rows}{0}};\n")
