# Compiles each NNN_name.sql into the program.
file(GLOB files CONFIGURE_DEPENDS [0-9][0-9][0-9]_*.sql)
set(source ${CMAKE_CURRENT_BINARY_DIR}/migrations.c)
add_custom_command(
  OUTPUT ${source}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${files} embed.cmake
  VERBATIM)

add_layer(schema SOURCES ${source})
